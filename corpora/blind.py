"""A document as a shared task hands it out."""

from dataclasses import replace

from corpora.document import Document, Sentence


def without_coreference(document: Document, keep_empty_nodes: bool = False) -> Document:
    """Removes the entities and, unless asked to keep them, the empty nodes and DEPS, which give zeros away."""
    sentences = document.sentences if keep_empty_nodes else tuple(map(_without_empty_nodes, document.sentences))
    return Document(document.id, sentences)


def _without_empty_nodes(sentence: Sentence) -> Sentence:
    words = tuple(word if word.deps == "_" else word._replace(deps="_") for word in sentence.words)
    return replace(sentence, words=words, empty_nodes=())
