"""Sentences and documents from bare words, with the comments that UD asks for."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from corpora.document import Document, MultiwordToken, Node, NodeId, Sentence

NO_SPACE_AFTER = "SpaceAfter=No"

TREEBANK_ESCAPES = {
    "-LRB-": "(",
    "-RRB-": ")",
    "-LSB-": "[",
    "-RSB-": "]",
    "-LCB-": "{",
    "-RCB-": "}",
    "/.": ".",
    "/?": "?",
    "/-": "-",  # the ends of spoken sentences in OntoNotes
}


def sentence_id_stem(document_id: str) -> str:
    """A space would end a sentence id, and udapi takes what follows a slash for a zone."""
    return re.sub(r"[\s/]+", "_", unicodedata.normalize("NFC", document_id)) or "document"


def sentence_id(document_id: str, index: int) -> str:
    return f"{sentence_id_stem(document_id)}-s{index + 1}"


def part_id(name: str, part: str) -> str:
    """OntoNotes cuts long texts into parts, and each is a document. The first has the plain name."""
    return f"{name}-part{part.zfill(3)}" if part.strip("0") else name


def surface_tokens(sentence: Sentence) -> Iterator[MultiwordToken]:
    """The tokens as they stand in the text. An ordinary word is a token from itself to itself."""
    multiword = {token.first: token for token in sentence.multiword_tokens}
    covered = 0
    for number, word in enumerate(sentence.words, 1):
        if number > covered:
            token = multiword.get(number) or MultiwordToken(number, number, word.form, misc=word.misc)
            covered = token.last
            yield token


def sentence_text(sentence: Sentence) -> str:
    """The text that the tokens and their SpaceAfter spell."""
    pieces = (token.form + " " * (NO_SPACE_AFTER not in token.misc) for token in surface_tokens(sentence))
    return "".join(pieces).removesuffix(" ")


def clean_form(form: str) -> str:
    """A form as CoNLL-U can hold it: in NFC, not empty, and with no white space but single spaces inside."""
    return " ".join(unicodedata.normalize("NFC", form).split()) or "_"


def unescape_treebank(form: str) -> str:
    """The word that one of the Penn Treebank's escapes stands for."""
    return TREEBANK_ESCAPES.get(form, form)


def sentence_from_words(forms: Iterable[str]) -> Sentence:
    """Each string is one word, whatever it holds."""
    return Sentence(tuple(Node(NodeId(number), clean_form(form)) for number, form in enumerate(forms, 1)))


def document_from_sentences(sentences: Iterable[Sentence], id: str = "document") -> Document:
    """Gives `# sent_id` and `# text` to the sentences that have words and lack them."""
    id = unicodedata.normalize("NFC", id)
    return Document(id, tuple(with_comments(sentence, id, index) for index, sentence in enumerate(sentences)))


def document_from_words(sentences: Iterable[Sequence[str]], id: str = "document") -> Document:
    """A document of the given words, which are never split again."""
    return document_from_sentences(map(sentence_from_words, sentences), id)


def with_comments(sentence: Sentence, document_id: str, index: int) -> Sentence:
    """The sentence with `# sent_id` and `# text`."""
    if not sentence.words:
        return sentence
    comments = list(sentence.comments)
    if sentence.comment("sent_id") is None:
        place = next((at for at, line in enumerate(comments) if line.startswith("# text =")), len(comments))
        comments.insert(place, f"# sent_id = {sentence_id(document_id, index)}")
    if sentence.comment("text") is None:
        comments.append(f"# text = {sentence_text(sentence)}")
    return replace(sentence, comments=tuple(comments))
