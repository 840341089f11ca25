"""Stand-in trees, so that text without syntax is valid UD and keeps its mention heads."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from corpora.document import PLACEHOLDER_COMMENT, Document, Mention, NodeId, Sentence
from corpora.heads import mentions_by_sentence, tree_heads, with_heads
from corpora.sentences import with_comments


def with_placeholder_trees(document: Document) -> Document:
    """Gives each sentence without a tree one of `dep` edges, in which mentions hang from their heads.

    A head moves only where no such tree agrees with it. A document with empty nodes gets DEPS on all its words.
    """
    mentions = mentions_by_sentence(document)
    needs_deps = any(sentence.empty_nodes for sentence in document.sentences)
    sentences = []
    heads: dict[Mention, NodeId] = {}
    for index, sentence in enumerate(document.sentences):
        if sentence.words and not sentence.has_tree:
            own = mentions.get(index, [])
            sentence, own_heads = _with_placeholder_tree(sentence, own)
            heads.update(zip(own, own_heads, strict=True))
        sentences.append(with_comments(_with_deps(sentence) if needs_deps else sentence, document.id, index))
    return with_heads(replace(document, sentences=tuple(sentences)), heads)


def _with_placeholder_tree(sentence: Sentence, mentions: Sequence[Mention]) -> tuple[Sentence, list[NodeId]]:
    around = defaultdict[NodeId, list[Mention]](list)
    for mention in sorted(mentions, key=lambda mention: len(mention.nodes)):
        for node in mention.nodes:
            around[node].append(mention)
    root = min((word.id for word in sentence.words), key=lambda word: _cost_as_root(word, around[word]))
    nested = _with_parents(sentence, root, _nested_parents(sentence, root, around))
    heads = tree_heads(nested, mentions)
    if heads == [mention.head for mention in mentions]:
        return nested, heads
    # Among sisters, MoveHead keeps the head that it is given.
    flat = _with_parents(sentence, root, {})
    return flat, tree_heads(flat, mentions)


def _cost_as_root(word: NodeId, around: list[Mention]) -> tuple[int, bool]:
    """The root becomes the head of every mention around it. If some must move, let it be to another mention's head."""
    overruled = sum(mention.head != word for mention in around)
    return overruled, 0 < overruled == len(around)


def _nested_parents(sentence: Sentence, root: NodeId, around: dict[NodeId, list[Mention]]) -> dict[NodeId, NodeId]:
    """Each word hangs from the head of the smallest mention around it, unless that would cost it its own headship."""
    parents: dict[NodeId, NodeId] = {}
    for word in (word.id for word in sentence.words if word.id != root):
        headed = {node for mention in around[word] if mention.head == word for node in mention.nodes}
        for mention in around[word]:
            if not mention.is_zero and mention.head not in headed and not _descends(mention.head, word, parents):
                parents[word] = mention.head
                break
    return parents


def _descends(node: NodeId | None, ancestor: NodeId, parents: dict[NodeId, NodeId]) -> bool:
    while node is not None and node != ancestor:
        node = parents.get(node)
    return node is not None


def _with_parents(sentence: Sentence, root: NodeId, parents: dict[NodeId, NodeId]) -> Sentence:
    """Whatever has no parent hangs from the root word."""
    words = tuple(
        word._replace(
            upos="X" if word.upos == "_" else word.upos,
            head=0 if word.id == root else parents.get(word.id, root).word,
            deprel="root" if word.id == root else "dep",
            deps="_",
        )
        for word in sentence.words
    )
    empty_nodes = tuple(
        node._replace(deps=f"{root}:dep") if node.deps == "_" else node for node in sentence.empty_nodes
    )
    comments = (*(line for line in sentence.comments if line != PLACEHOLDER_COMMENT), PLACEHOLDER_COMMENT)
    return Sentence(words, empty_nodes, sentence.multiword_tokens, comments)


def _with_deps(sentence: Sentence) -> Sentence:
    words = (word._replace(deps=f"{word.head}:{word.deprel}") if word.deps == "_" else word for word in sentence.words)
    return replace(sentence, words=tuple(words))
