"""The kind of a mention, read off its head's tag."""

from typing import Literal, get_args

from corpora import Document, Mention

MentionKind = Literal["pronoun", "name", "noun phrase", "zero"]
MENTION_KINDS: tuple[MentionKind, ...] = get_args(MentionKind)

# UD tags demonstratives, and many languages' possessives, as DET even where they stand alone.
_KIND_OF_TAG: dict[str, MentionKind] = {"PRON": "pronoun", "DET": "pronoun", "PROPN": "name"}


def mention_kind(document: Document, mention: Mention) -> MentionKind:
    """A head with any other tag, or with none, makes a noun phrase."""
    if mention.is_zero:
        return "zero"
    head = document.sentences[mention.sentence].words[mention.head.word - 1]
    return _KIND_OF_TAG.get(head.upos, "noun phrase")


def has_tags(document: Document) -> bool:
    """Whether any word has a real UPOS tag."""
    return any(word.upos not in ("_", "X") for sentence in document.sentences for word in sentence.words)
