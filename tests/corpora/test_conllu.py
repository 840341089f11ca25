import gzip
import json
import pickle
import unicodedata
from dataclasses import replace

import pytest

from corpora import (
    Bridge,
    InputError,
    Node,
    NodeId,
    Sentence,
    document_from_json,
    document_from_words,
    document_to_json,
    format_conllu,
    parse_conllu,
    read_documents,
    read_lines,
    with_placeholder_trees,
    without_coreference,
    write_conllu,
)
from tests.corpora.helpers import (
    HEADER,
    chains,
    columns,
    conllu,
    entity,
    mention,
    our_mentions,
    udapi_mentions,
    validator_errors,
)

RICH = columns("""
# newdoc id = café
# global.Entity = eid-etype-head-other-infstat
# newpar
# sent_id = 1
# speaker = Zoë
# text = Zoë traf Hà Nội im Café
1   Zoë    Zoë     PROPN _ Case=Nom 2 nsubj 2:nsubj Entity=(e1-person-1-note:a%2Db,flag-new)|Gloss=Zoe
2   traf   treffen VERB  _ _        0 root  0:root  _
3   Hà~Nội Hà~Nội  PROPN _ _        2 obj   2:obj   Entity=(e2[1/2]-person-1)
4-5 im     _       _     _ Typo=Yes _ _     _       Note=fused
4   in     in      ADP   _ _        6 case  6:case  _
5   dem    der     DET   _ _        6 det   6:det   Bridge=e1<e3:part|Entity=(e3-place-3
5.1 _      _       PRON  _ _        _ _     6:nmod  Entity=(e1-person-1)
6   Café   Café    NOUN  _ _        2 obl   2:obl   Entity=(e2[2/2]-person-1)e3)

# sent_id = 2
# text = Sie selbst
0.1 _      _      PRON _ _ _ _      1:dep    _
1   Sie    sie    PRON _ _ 0 root   0:root   Entity=(e4-person-1(e4-person-1)|SplitAnte=e1<e4,e2<e4
2   selbst selbst ADV  _ _ 1 advmod 1:advmod Entity=e4)
""")


def words(count, *entities, name="d"):
    return replace(document_from_words([[f"w{n}" for n in range(count)]], name), entities=entities)


def test_a_canonical_file_comes_back_byte_for_byte():
    assert format_conllu(parse_conllu(RICH)) == RICH
    assert validator_errors(parse_conllu(RICH)) == []


def test_every_kind_of_annotation_reaches_the_model():
    [document] = parse_conllu(RICH)
    assert chains(document) == {
        "e1": ["Zoë", "5.1"],
        "e2": ["Hà Nội Café"],
        "e3": ["dem 5.1 Café"],
        "e4": ["Sie selbst", "Sie"],
    }
    zoe, _, cafe, they = document.entities
    assert zoe.mentions[0].attributes == (("note", "a%2Db"), ("flag", ""), ("infstat", "new"))
    assert zoe.mentions[1].is_zero
    assert (cafe.type, cafe.mentions[0].head, cafe.mentions[0].bridges) == ("place", NodeId(6), (Bridge("e1", "part"),))
    assert they.split_antecedents == ("e1", "e2")
    assert document.sentences[0].comment("speaker") == "Zoë"
    assert document.sentences[0].words[0].misc == "Gloss=Zoe"
    assert our_mentions(document) == udapi_mentions(RICH)


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + RICH,
        RICH.replace("\n", "\r\n"),
        RICH.replace("\n", "\r"),
        RICH.rstrip("\n"),
        "\n\n" + RICH.replace("\n\n", "\n\n \n\t\t\n"),
        unicodedata.normalize("NFD", RICH),
    ],
    ids=["bom", "crlf", "cr", "no final newline", "empty lines", "nfd"],
)
def test_the_way_a_file_was_saved_changes_nothing(saved, tmp_path):
    (tmp_path / "a.conllu").write_bytes(saved.encode())
    assert list(read_documents(tmp_path / "a.conllu")) == parse_conllu(saved) == parse_conllu(RICH)


@pytest.mark.parametrize("form", ["a\u2028b", "a\x85b", "a\x0cb", "\u200b", "\ufeff", "\ufffd", "</s>", "#", "_"])
def test_an_odd_word_stays_one_word(form):
    text = conllu("_", "_", "Entity=(e1--1)").replace("\tw2\t", f"\t{form}\t")
    [document] = parse_conllu(text)
    assert document.sentences[0].forms == ["w1", form, "w3"]
    assert chains(document) == {"e1": ["w3"]}
    assert format_conllu([document]) == text


@pytest.mark.parametrize(
    "text",
    [
        conllu("_", "_"),
        conllu("_", "_", header="# newdoc\n"),
        conllu("Entity=(e1--1)", "Entity=(e2--1)"),
        conllu("_", "Entity=(e1--2", "Entity=e1)"),
        conllu("Entity=(e1", "Entity=e1)"),
        conllu("_", "_").replace("0\troot", "2\tnsubj"),
        conllu("_", "_").replace("0\troot", "_\t_").replace("1\tdep", "_\t_"),
        conllu(*["_"] * 300),
    ],
    ids=["no mentions", "treebank", "singletons", "final mention", "no heads", "cycle", "no tree", "long sentence"],
)
def test_unusual_documents_round_trip(text):
    assert format_conllu(parse_conllu(text)) == text


def test_a_file_that_names_no_heads_says_so():
    assert not parse_conllu(conllu("Entity=(e1", "Entity=e1)"))[0].has_heads
    assert parse_conllu(conllu("Entity=(e1--2", "Entity=(e2)e1)"))[0].has_heads


def test_the_tenth_empty_node_follows_the_ninth():
    document = words(1)
    nodes = tuple(Node(NodeId(1, n), "_", deps="1:dep") for n in range(1, 12))
    document = replace(document, sentences=(replace(document.sentences[0], empty_nodes=nodes),))
    assert parse_conllu(format_conllu([document]))[0].sentences[0].empty_nodes == nodes


def test_ids_that_restart_are_scoped_on_reading_and_unique_on_writing():
    one = conllu("Entity=(1-person)", "Bridge=1<2|Entity=(2-place)", header="# newdoc id = d\n")
    text = one.replace("# sent_id", "# global.Entity = GRP-entity\n# sent_id") + one.replace("s1", "s2")
    documents = parse_conllu(text)
    assert [chains(document) for document in documents] == [{"1": ["w1"], "2": ["w2"]}] * 2
    first, second = parse_conllu(format_conllu(documents))
    assert [e.id for e in first.entities + second.entities] == ["1", "2", "d2.1", "d2.2"]
    assert second.entities[1].mentions[0].bridges == (Bridge("d2.1"),)
    assert validator_errors(documents) == []


def test_renamed_ids_never_meet_ids_of_the_same_shape():
    documents = [words(1, entity(name, mention(1))) for name in ["e1", "d3.e1", "e1", "e1", "d4.e1"]]
    assert len({document.entities[0].id for document in parse_conllu(format_conllu(documents))}) == 5


def test_documents_with_other_fields_share_the_first_declaration():
    documents = parse_conllu(conllu("Entity=(e9--1)")) + parse_conllu(RICH)
    _, rich = parse_conllu(format_conllu(documents))
    assert ("infstat", "new") in rich.entities[0].mentions[0].attributes
    assert validator_errors(documents) == []


def test_links_to_a_dropped_entity_go_with_it():
    [document] = parse_conllu(RICH)
    document = replace(document, entities=document.entities[1:])
    assert "e1" not in format_conllu([document])
    assert validator_errors([document]) == []


def test_attribute_values_cannot_break_the_brackets():
    document = words(1, entity("e 1", mention(1, attributes=(("conf", "1e-05"), ("src", "a (b), c|d")))))
    assert "Entity=(e%201--1-conf:1e%2D05,src:a%20%28b%29%2C%20c%7Cd)" in format_conllu([document])
    assert validator_errors([with_placeholder_trees(document)]) == []


def test_a_second_type_and_surplus_hyphens_are_not_lost():
    [document] = parse_conllu(conllu("Entity=(e1-person-1-a:b-c)", "Entity=(e1-place-1)"))
    assert [m.attributes for m in document.entities[0].mentions] == [(("a", "b-c"),), (("orig_etype", "place"),)]


@pytest.mark.parametrize(("spans", "complaint"), [([(1, 2, 3), (2, 3, 4)], "cross"), ([(1, 4), (2, 6)], "interleave")])
def test_mentions_that_brackets_would_change_are_refused(spans, complaint):
    with pytest.raises(InputError, match=f"sentence 1: two mentions of e1 {complaint}"):
        format_conllu([words(6, entity("e1", *(mention(*span) for span in spans)))])


def test_nested_discontinuous_mentions_of_one_entity_survive():
    document = words(6, entity("e1", mention(1, 6), mention(2, 4, head=4)))
    assert parse_conllu(format_conllu([document])) == [document]


def test_one_empty_node_gives_deps_to_the_whole_file():
    plain = with_placeholder_trees(words(2))
    assert validator_errors([plain, *parse_conllu(RICH), plain]) == []
    assert "1:dep" not in format_conllu([plain, plain])


def test_a_sentence_without_words_is_left_out_of_conllu_but_not_of_json():
    document = replace(words(1, entity("e1", mention(1, sentence=1))), sentences=(Sentence(()), *words(1).sentences))
    assert chains(parse_conllu(format_conllu([document]))[0]) == {"e1": ["w0"]}
    assert document_from_json(document_to_json(document)) == document


def test_json_and_pickle_are_exact():
    [document] = parse_conllu(RICH)
    assert repr(document_from_json(document_to_json(document))) == repr(document)
    assert pickle.loads(pickle.dumps(document)) == document
    with pytest.raises(InputError, match="format 2"):
        document_from_json(json.dumps({"version": 2}))


def test_a_blind_document_gives_no_zero_away():
    [document] = parse_conllu(RICH)
    blind = without_coreference(document)
    assert not blind.entities
    assert {node.deps for sentence in blind.sentences for node in sentence.nodes} == {"_"}
    assert without_coreference(document, keep_empty_nodes=True).sentences == document.sentences


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (conllu("Entity=(e1--1", "_"), ":5: the mention e1 is not closed"),
        (conllu("_", "Entity=e1)"), r":6: e1\) closes no mention"),
        (conllu("Entity=e1"), ":5: the brackets"),
        (conllu("Entity=(e1--2)"), ":5: the head of e1"),
        (conllu("Entity=(e1[1/2]--1)"), r":5: the part e1\[2/2\] is missing"),
        (conllu("Entity=(e1[2/2]--1)"), ":5: the part before"),
        (conllu("Bridge=e7<e1|Entity=(e1--1)"), ":5: the link names e7"),
        (conllu("Entity=(e1--1)|SplitAnte=e1"), ":5: SplitAnte=e1 is malformed"),
        (conllu("Entity=(e1--1)", header=""), ":3: Entity is not declared"),
        (conllu("_").replace("\t", " "), ":5: CoNLL-U has 10 columns, not 1"),
        (conllu("_", "_").replace("2\tw2", "3\tw2"), ":6: expected word 2"),
        (conllu("_").replace("\t0\t", "\tx\t"), ":5: HEAD is 'x'"),
        (conllu("_").replace("\t0\t", "\t9\t"), "from line 1 has 1 words, but refers to word 9"),
        (conllu("_")[:-1] + conllu("_"), ":6: a comment follows a word"),
        (conllu("_") + HEADER + "# sent_id = 2\n", ":7: the last sentence has no words"),
        (RICH.replace("Note=fused", "Entity=(e8--1)"), ":10: a multiword token cannot hold"),
        (RICH.replace("6:nmod", "nmod"), ":13: DEPS is 'nmod'"),
        (RICH.replace("5.1\t", "4.1\t"), ":13: the empty node 4.1 is out of place"),
    ],
    ids=lambda value: value if value.startswith((":", "from")) else "",
)
def test_a_fault_is_named_with_its_line(text, message):
    with pytest.raises(InputError, match=message):
        parse_conllu(text)


def test_documents_arrive_before_the_file_is_read_to_its_end(tmp_path):
    (tmp_path / "a.conllu").write_text(RICH * 2 + "not a word line\n", encoding="utf-8")
    documents = read_documents(tmp_path / "a.conllu")
    assert next(documents).id == "café"
    with pytest.raises(InputError, match=r"a\.conllu:43"):
        next(documents)


def test_a_failed_write_leaves_the_old_file(tmp_path):
    path = tmp_path / "new" / "a.conllu.gz"
    write_conllu(parse_conllu(RICH), path)
    with pytest.raises(InputError):
        write_conllu([words(1), words(4, entity("e1", mention(1, 2, 3), mention(2, 3, 4)))], path)
    assert gzip.decompress(path.read_bytes()).decode() == RICH
    assert list(path.parent.iterdir()) == [path]


def test_a_document_of_100_000_words_keeps_its_chain():
    chain = entity("e1", *(mention(1, 2, sentence=index) for index in range(5000)))
    document = replace(document_from_words([["word"] * 20] * 5000), entities=(chain,))
    assert parse_conllu(format_conllu([document])) == [document]


@pytest.mark.parametrize("name", ["en_gum/dev", "cs_faust/train", "de_potsdamcc/dev", "hu_korkor/dev"])
def test_released_corpora_come_back_byte_for_byte(name, shared_data):
    path = shared_data / "gold" / f"{name}.conllu.xz"
    documents = list(read_documents(path))
    assert format_conllu(documents).split("\n")[:-1] == list(read_lines(path))
    assert our_mentions(documents[0]) == udapi_mentions(format_conllu(documents[:1]))
