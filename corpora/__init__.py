"""Documents, and the file formats that hold them."""

from corpora.alignment import Alignment, Link, SentencePair
from corpora.blind import without_coreference
from corpora.conllu_reader import parse_conllu
from corpora.conllu_writer import format_conllu, open_conllu, write_conllu
from corpora.conversion import convert
from corpora.document import Bridge, Document, Entity, Mention, MultiwordToken, Node, NodeId, Sentence
from corpora.errors import InputError
from corpora.files import atomic_path, atomic_write, read_lines, sample_corpus
from corpora.heads import with_tree_heads
from corpora.parsing import check_parser, parse_document
from corpora.placeholders import with_placeholder_trees
from corpora.reading import document_files, is_plain_text, read_documents
from corpora.sentences import document_from_sentences, document_from_words, sentence_from_words, sentence_text
from corpora.serialise import document_from_json, document_to_json
from corpora.statistics import Statistics, corpus_statistics
from corpora.text import document_from_text, word_offsets
from corpora.tokenise import is_tokenised, sentence_from_line
from corpora.validation import check_file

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
    "Statistics",
    "atomic_path",
    "atomic_write",
    "check_file",
    "check_parser",
    "convert",
    "corpus_statistics",
    "document_files",
    "document_from_json",
    "document_from_sentences",
    "document_from_text",
    "document_from_words",
    "document_to_json",
    "format_conllu",
    "is_plain_text",
    "is_tokenised",
    "open_conllu",
    "parse_conllu",
    "parse_document",
    "read_documents",
    "read_lines",
    "sample_corpus",
    "sentence_from_line",
    "sentence_from_words",
    "sentence_text",
    "with_placeholder_trees",
    "with_tree_heads",
    "without_coreference",
    "word_offsets",
    "write_conllu",
]
