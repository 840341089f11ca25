"""Mention heads from dependency trees, as udapi's `corefud.MoveHead` finds them."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from types import SimpleNamespace

from corpora.conllu_writer import node_lines
from corpora.document import Document, Mention, NodeId, Sentence


def with_tree_heads(document: Document) -> Document:
    """Moves each mention's head to its highest node, in the sentences that have a real tree."""
    heads: dict[Mention, NodeId] = {}
    all_found = True
    for index, mentions in mentions_by_sentence(document).items():
        if document.sentences[index].has_tree:
            heads.update(zip(mentions, tree_heads(document.sentences[index], mentions), strict=True))
        else:
            all_found = False
    if all_found and not document.has_heads:
        fields = document.entity_fields
        document = replace(document, entity_fields=(*fields[:2], "head", *fields[2:]))
    return with_heads(document, heads)


def mentions_by_sentence(document: Document) -> dict[int, list[Mention]]:
    found = defaultdict[int, list[Mention]](list)
    for entity in document.entities:
        for mention in entity.mentions:
            found[mention.sentence].append(mention)
    return dict(found)


def with_heads(document: Document, heads: dict[Mention, NodeId]) -> Document:
    """The document with new heads for some of its mentions."""
    moved = {mention: replace(mention, head=head) for mention, head in heads.items() if head != mention.head}
    if not moved:
        return document
    entities = (replace(e, mentions=tuple(moved.get(m, m) for m in e.mentions)) for e in document.entities)
    return replace(document, entities=tuple(entities))


def tree_heads(sentence: Sentence, mentions: Sequence[Mention]) -> list[NodeId]:
    """The head of each mention. Nearly all are subtrees, whose top needs no call to udapi."""
    heads = []
    find_head = None
    for mention in mentions:
        inside = set(mention.nodes)
        tops = [node for node in mention.nodes if node.empty or (sentence.words[node.word - 1].head, 0) not in inside]
        if len(tops) == 1:
            heads.append(tops[0])
        else:
            find_head = find_head or _udapi_head_finder(sentence)
            heads.append(find_head(mention))
    return heads


def _udapi_head_finder(sentence: Sentence) -> Callable[[Mention], NodeId]:
    from udapi.block.corefud.movehead import MoveHead
    from udapi.block.read.conllu import Conllu

    try:
        root = Conllu().read_tree_from_lines(list(node_lines(sentence, {})))
    except ValueError:  # a cycle, in which no node is the highest
        return lambda mention: mention.head
    ids = [node.id for node in sentence.words + sentence.empty_nodes]
    nodes = dict(zip(ids, [*root.descendants, *root.empty_nodes], strict=True))
    ids_of = {node: node_id for node_id, node in nodes.items()}
    mover = MoveHead(bugs="")

    def find_head(mention: Mention) -> NodeId:
        view = SimpleNamespace(words=[nodes[node] for node in mention.nodes], head=nodes[mention.head])
        try:
            return ids_of[mover.find_head(view)[0]]
        except (IndexError, ValueError):  # empty nodes whose DEPS lead to no word
            return mention.head

    return find_head
