"""What projection gives back."""

from dataclasses import dataclass
from enum import StrEnum

from corpora import Document, Mention
from scoring import MentionKind


class Fate(StrEnum):
    """What became of a source mention."""

    MATCHED = "matched"
    COPIED = "copied through links"
    ZERO = "became a zero"
    MASKED = "lost: masked sentence"
    UNLINKED = "lost: no counterpart"
    MERGED = "lost: merged into another mention"
    CONFLICT = "lost: same or crossing span"

    @property
    def is_lost(self) -> bool:
        return self.startswith("lost")


@dataclass(frozen=True, slots=True)
class Outcome:
    source: int  # an index into the sources
    mention: Mention
    kind: MentionKind
    fate: Fate
    target: Mention | None = None
    confidence: float = 0.0


@dataclass(frozen=True, slots=True)
class Projection:
    document: Document
    outcomes: tuple[Outcome, ...]
    masked: dict[int, str]  # the reason, by target sentence
