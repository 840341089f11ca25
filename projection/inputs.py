"""What projection is given."""

from dataclasses import dataclass
from typing import Literal

from corpora import Alignment, Document, InputError
from projection.arguments import ARGUMENTS


@dataclass(frozen=True, slots=True)
class Source:
    """A resolved translation of the target document, as `Resolver.analyse` gives it, and its links to the target."""

    analysis: Document
    alignment: Alignment
    weight: float = 1.0  # of its votes, among several sources


@dataclass(frozen=True, slots=True)
class ProjectionSettings:
    # The baselines: "links" is the plain projection of Yarowsky et al. (2001), and "self" ignores the source.
    method: Literal["match", "links", "self"] = "match"
    dropped: frozenset[str] = frozenset()  # the arguments that the target language leaves unspoken

    def __post_init__(self) -> None:
        if unknown := sorted(set(self.dropped) - set(ARGUMENTS)):
            raise InputError(f"There is no argument {unknown[0]!r} to drop. Choose from: {', '.join(ARGUMENTS)}.")
