"""Mentions as brackets on words: the order, and the limits, that CorefUD and CoNLL-2012 share."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from corpora.document import Entity, Mention, NodeId
from corpora.errors import InputError


class Bracket(NamedTuple):
    """An unbroken stretch of a sentence, from position `first` to position `last`."""

    first: int
    last: int
    label: str  # stands in the closing bracket
    opening: str  # stands in the opening bracket

    @property
    def order(self) -> tuple[int, int, str]:
        return self.first, -self.last, self.label


def mention_order(mention: Mention) -> tuple[int, NodeId, int, NodeId]:
    """Text order, the longer mention first."""
    return mention.sentence, mention.nodes[0], -len(mention.nodes), mention.nodes[-1]


def in_text_order(entities: Iterable[Entity]) -> tuple[Entity, ...]:
    """Entities by their first mentions."""
    return tuple(sorted(entities, key=lambda entity: (mention_order(entity.mentions[0]), entity.id)))


def unbroken_runs(positions: list[int]) -> list[tuple[int, int]]:
    """The first and last of each run of consecutive numbers."""
    if positions[-1] - positions[0] == len(positions) - 1:
        return [(positions[0], positions[-1])]
    present = set(positions)
    firsts = [position for position in positions if position - 1 not in present]
    lasts = [position for position in positions if position + 1 not in present]
    return list(zip(firsts, lasts, strict=True))


def bracket_marks(brackets: list[Bracket], where: str) -> dict[int, list[str]]:
    """The marks at each position, such as `e1)` and `(e2`, in the order that the UD validator asks for."""
    closing, opening, single = (defaultdict[int, list[str]](list) for _ in range(3))
    open_ends = defaultdict[str, list[int]](list)
    for first, last, label, text in sorted(brackets, key=lambda bracket: bracket.order):
        if first == last:
            single[first].append(f"({text})")
            continue
        ends = open_ends[label]
        while ends and ends[-1] <= first:
            ends.pop()
        if ends and ends[-1] < last:
            raise InputError(f"{where}: two mentions of {label} cross, which brackets cannot express. Remove one.")
        ends.append(last)
        opening[first].append(f"({text}")
        closing[last].append(f"{label})")
    return {
        position: closing[position][::-1] + opening[position] + single[position]
        if opening[position]
        else single[position][::-1] + closing[position][::-1]
        for position in {*closing, *opening, *single}
    }
