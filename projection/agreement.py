"""Step 4: the sources' entities become the target's. Where there are several sources, they vote."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from corpora.annotation import Span, Zero
from projection.sides import Candidate, anchor


class Vote(NamedTuple):
    """A source's word that one of its mentions stands at `place`."""

    source: int
    origin: Candidate
    place: Span | Zero
    confidence: float
    weight: float

    @property
    def entity(self) -> tuple[int, str]:
        return self.source, self.origin.entity.id


@dataclass(slots=True, eq=False)
class TargetMention:
    place: Span | Zero
    confidence: float
    votes: list[Vote] = field(default_factory=list)  # the strongest first; none for a mention of the target alone
    entity: str = ""


def agree_on_mentions(votes: Iterable[Vote], total_weight: float) -> list[TargetMention]:
    """Sources that put a mention on one head mean the same mention. Each missing vote lowers its confidence."""
    by_head = defaultdict[object, list[TargetMention]](list)
    for vote in sorted(votes, key=lambda vote: -vote.weight * vote.confidence):
        rivals = by_head[anchor(vote.place) if isinstance(vote.place, Span) else vote.place]
        open_to_it = [mention for mention in rivals if all(other.source != vote.source for other in mention.votes)]
        mention = max(open_to_it, key=lambda mention: mention.place == vote.place, default=None)
        if mention is None:
            rivals.append(mention := TargetMention(vote.place, 0.0))
        mention.votes.append(vote)
        mention.confidence += vote.weight * vote.confidence / total_weight
    return [mention for rivals in by_head.values() for mention in rivals]


def agree_on_entities(mentions: Iterable[TargetMention]) -> None:
    """Gives each mention its entity. A source votes for an entity that holds its own, and against one of others."""
    holders = defaultdict[tuple[int, str], list[str]](list)  # the target entities that hold a source entity
    members = defaultdict[tuple[str, int], Counter[str]](Counter)  # a target entity's, by source
    count = 0
    # Mentions that all sources have come first, and tie together the entities that the others then join.
    for mention in sorted(mentions, key=lambda mention: (-len(mention.votes), anchor(mention.place))):
        support = dict.fromkeys((name for vote in mention.votes for name in holders[vote.entity]), 0.0)
        for name in support:
            for vote in mention.votes:
                if held := members[name, vote.source]:
                    share = held[vote.origin.entity.id] / held.total()
                    support[name] += vote.weight * (0.1 + vote.confidence) * (2 * share - 1)
        best = max(support, key=support.__getitem__, default=None)
        if best is None or support[best] < 0:
            count += 1
            best = f"e{count}"
        mention.entity = best
        for vote in mention.votes:
            members[best, vote.source][vote.origin.entity.id] += 1
            if best not in holders[vote.entity]:
                holders[vote.entity].append(best)
