"""A response is scored only if it holds the key's text: the same documents, sentences and words."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest
from unicodedata import normalize

from corpora import Document, InputError, Sentence


class TextMismatchError(InputError):
    """The key and the response do not hold the same text."""


def paired_documents(key: Iterable[Document], response: Iterable[Document]) -> Iterator[tuple[Document, Document]]:
    """Pairs documents by position: names may repeat, and differ from one format to another."""
    for number, (wanted, given) in enumerate(zip_longest(key, response), 1):
        if wanted is None:
            raise _mismatch(f"the response has a document {number} ({given.id!r}), which the key lacks")
        if given is None:
            raise _mismatch(f"the response ends before document {number} ({wanted.id!r})")
        if difference := _first_difference(wanted, given):
            other_name = "" if given.id == wanted.id else f", {given.id!r} in the response"
            raise _mismatch(f"in document {number} ({wanted.id!r}{other_name}), {difference}")
        yield wanted, given


def _first_difference(key: Document, response: Document) -> str | None:
    for number, (wanted, given) in enumerate(zip_longest(key.sentences, response.sentences), 1):
        if wanted is None:
            return f"the response has a {_name(number, given)}, which the key lacks"
        if given is None:
            return f"the response ends before {_name(number, wanted)}"
        if wanted.forms == given.forms:
            continue
        for position, forms in enumerate(zip_longest(wanted.forms, given.forms), 1):
            in_key, in_response = ("missing" if form is None else repr(normalize("NFC", form)) for form in forms)
            if in_key != in_response:
                return (
                    f"word {position} of {_name(number, wanted)} is {in_key} in the key "
                    f"and {in_response} in the response"
                )
    return None


def _name(number: int, sentence: Sentence) -> str:
    sentence_id = sentence.comment("sent_id")
    return f"sentence {number}" + (f" ({sentence_id!r})" if sentence_id else "")


def _mismatch(difference: str) -> TextMismatchError:
    return TextMismatchError(
        f"The texts differ: {difference}. A response must keep all of the key's documents, sentences and words, "
        "in order; only its empty nodes may differ."
    )
