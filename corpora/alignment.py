"""How the sentences and words of a document correspond to those of its translation."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple


class Link(NamedTuple):
    """Two words that translate each other, counted from 0, with a score between 0 and 1."""

    source: int
    target: int
    score: float = 1.0


@dataclass(frozen=True, slots=True)
class SentencePair:
    """Sentences that translate each other, by index. One side is empty at a gap.

    Links count words through each side's sentences, joined in order.
    """

    source: tuple[int, ...]
    target: tuple[int, ...]
    links: tuple[Link, ...] = ()


Alignment = tuple[SentencePair, ...]


def linked_share(links: Iterable[Link], source_words: int, target_words: int) -> float:
    """The share of a pair's words, on both sides together, that have a link."""
    linked = {word for link in links for word in (("source", link.source), ("target", link.target))}
    return len(linked) / max(source_words + target_words, 1)
