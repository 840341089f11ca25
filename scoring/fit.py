"""Whether a response fits its key: the same documents, sentences and words, and the heads that matching needs."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest
from unicodedata import normalize

from corpora import Document, InputError, Sentence


class MismatchError(InputError):
    """The response cannot be scored against this key."""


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


def usable_match(key: Document, response: Document, match: str) -> str:
    """A key without heads allows only exact match. A response never changes the mode: all are scored alike."""
    if not key.has_heads:
        return "exact"
    if match == "head" and not response.has_heads:
        mentions = (mention for entity in response.entities for mention in entity.mentions)
        if any(len(mention.nodes) > 1 for mention in mentions):
            raise MismatchError(
                f"In document {key.id!r} the key names mention heads, but the response does not, so head match is "
                "impossible. Give the response as CorefUD with heads, or choose exact (-x) or partial match."
            )
    return match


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


def _mismatch(difference: str) -> MismatchError:
    return MismatchError(
        f"The texts differ: {difference}. A response must keep all of the key's documents, sentences and words, "
        "in order; only its empty nodes may differ."
    )
