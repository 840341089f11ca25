from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from corpora import (
    Entity,
    Mention,
    Node,
    NodeId,
    document_from_words,
    format_conllu,
    parse_conllu,
    with_placeholder_trees,
    with_tree_heads,
)
from corpora.brackets import in_text_order
from tests.corpora.helpers import columns, entity, mention, our_mentions, udapi_mentions, validator_errors

quick = settings(max_examples=150, derandomize=True, deadline=None, database=None)


@st.composite
def annotated(draw):
    """One sentence with zeros, and with nested, crossing and discontinuous mentions of different entities."""
    length = draw(st.integers(1, 7))
    document = document_from_words([[f"w{n}" for n in range(length)]])
    places = sorted(draw(st.sets(st.integers(0, length), max_size=2)))
    zeros = tuple(Node(NodeId(place, 1), "_", deps=f"{draw(st.integers(1, length))}:nsubj") for place in places)
    sentence = replace(document.sentences[0], empty_nodes=zeros)
    ids = [node.id for node in sentence.nodes]
    bounds = st.tuples(st.integers(0, len(ids) - 1), st.integers(1, len(ids)))
    span = bounds.map(lambda b: frozenset(ids[b[0] : b[0] + b[1]])) | st.frozensets(st.sampled_from(ids), min_size=1)
    spans = [tuple(sorted(nodes)) for nodes in draw(st.lists(span, max_size=5, unique=True))]
    entities = (Entity(f"e{n}", (Mention(0, nodes, draw(st.sampled_from(nodes))),)) for n, nodes in enumerate(spans))
    return replace(document, sentences=(sentence,), entities=in_text_order(entities))


def with_mentions(text, *mentions):
    entities = tuple(entity(f"e{number}", found) for number, found in enumerate(mentions))
    return replace(document_from_words([text.split()]), entities=entities)


@quick
@given(annotated())
def test_placeholder_trees_are_valid_and_agree_with_move_head(document):
    document = with_placeholder_trees(document)
    text = format_conllu([document])
    assert validator_errors([document]) == []
    assert udapi_mentions(text) == udapi_mentions(text, move_heads=True) == our_mentions(document)
    assert parse_conllu(text) == [document]
    assert not document.sentences[0].has_tree


@quick
@given(annotated(), st.data())
def test_tree_heads_are_those_of_move_head(document, data):
    [sentence] = document.sentences
    order = data.draw(st.permutations([word.id.word for word in sentence.words]))
    parents = {word: data.draw(st.sampled_from(order[:at] or [0])) for at, word in enumerate(order)}
    words = tuple(word._replace(head=parents[word.id.word], deprel="obj") for word in sentence.words)
    document = replace(document, sentences=(replace(sentence, words=words),))
    assert our_mentions(with_tree_heads(document)) == udapi_mentions(format_conllu([document]), move_heads=True)


def test_mentions_hang_from_their_heads():
    document = with_mentions(
        "my sister 's dog barks", mention(1, 2, 3, 4, head=4), mention(1, 2, 3, head=2), mention(1)
    )
    result = with_placeholder_trees(document)
    assert [word.head for word in result.sentences[0].words] == [2, 4, 2, 0, 4]
    assert result.entities == document.entities
    assert with_placeholder_trees(result) == result


def test_heads_that_disagree_stay_while_some_word_can_be_the_root():
    document = with_mentions("a b c d", mention(1, 2, 3, head=2), mention(2, 3, head=3))
    assert with_placeholder_trees(document).entities == document.entities


def test_a_head_moves_where_no_tree_can_honour_it():
    document = with_mentions("a b c", mention(1, 2, 3, head=2), mention(2, 3, head=3))
    assert len({e.mentions[0].head for e in with_placeholder_trees(document).entities}) == 1


TREE = columns("""
# global.Entity = eid-etype-head-other
1 the   _ DET  _ _ 2 det   _ Entity=(e1
2 dog   _ NOUN _ _ 3 nsubj _ Entity=e1)
3 barks _ VERB _ _ 0 root  _ _
""")


def test_real_trees_stay_and_give_heads_to_a_file_without_them():
    [document] = parse_conllu(TREE)
    assert with_placeholder_trees(document).sentences[0].words == document.sentences[0].words
    assert not document.has_heads
    assert with_tree_heads(document).has_heads
    assert with_tree_heads(document).entities[0].mentions[0].head == NodeId(2)


def test_placeholders_and_cycles_give_no_heads():
    [document] = parse_conllu(TREE.replace("0\troot", "_\t_"))
    assert not with_tree_heads(with_placeholder_trees(document)).has_heads
    [document] = parse_conllu(TREE.replace("3\tnsubj", "1\tnsubj"))
    assert with_tree_heads(document).entities == document.entities
