"""Documents, and the file formats that hold them."""

from corpora.alignment import Alignment, Link, SentencePair
from corpora.blind import without_coreference
from corpora.conllu_reader import parse_conllu
from corpora.conllu_writer import format_conllu, write_conllu
from corpora.document import Bridge, Document, Entity, Mention, MultiwordToken, Node, NodeId, Sentence
from corpora.errors import InputError
from corpora.files import atomic_path, atomic_write, read_lines, sample_corpus
from corpora.reading import read_documents
from corpora.sentences import document_from_sentences, document_from_words, sentence_from_words, sentence_text
from corpora.serialise import document_from_json, document_to_json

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
    "atomic_path",
    "atomic_write",
    "document_from_json",
    "document_from_sentences",
    "document_from_words",
    "document_to_json",
    "format_conllu",
    "parse_conllu",
    "read_documents",
    "read_lines",
    "sample_corpus",
    "sentence_from_words",
    "sentence_text",
    "without_coreference",
    "write_conllu",
]
