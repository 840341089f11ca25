"""Mentions as characters of the text that a document was made from."""

from typing import NamedTuple

from corpora import Document, Mention, word_offsets


class TextMention(NamedTuple):
    """`text` is the source's `[start:end]`. A zero is an empty stretch, at the place where it stands."""

    start: int
    end: int
    text: str


def chains_in_text(document: Document, text: str) -> list[list[TextMention]]:
    offsets = word_offsets(document, text)

    def located(mention: Mention) -> TextMention:
        words = offsets[mention.sentence]
        if mention.is_zero:
            start = end = words[mention.head.word][0] if mention.head.word < len(words) else words[-1][1]
        else:
            start, end = words[mention.nodes[0].word - 1][0], words[mention.nodes[-1].word - 1][1]
        return TextMention(start, end, text[start:end])

    return [[located(mention) for mention in entity.mentions] for entity in document.entities]
