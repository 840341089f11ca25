"""Documents, and the file formats that hold them."""

from corpora.alignment import Alignment, Link, SentencePair
from corpora.document import Bridge, Document, Entity, Mention, MultiwordToken, Node, NodeId, Sentence
from corpora.errors import InputError

__all__ = [
    "Alignment",
    "Bridge",
    "Document",
    "Entity",
    "InputError",
    "Link",
    "Mention",
    "MultiwordToken",
    "Node",
    "NodeId",
    "Sentence",
    "SentencePair",
]
