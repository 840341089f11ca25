"""Which response mention stands for which key mention, by the rules of the CRAC shared tasks."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Set
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import zip_longest
from typing import Literal, get_args

from corpora import Document, InputError, Mention, NodeId
from scoring.assignment import best_assignment
from scoring.fit import usable_match

Match = Literal["head", "partial", "exact"]
ZeroMatch = Literal["dependent", "linear"]
Pair = tuple[int, int]


@dataclass(frozen=True)
class Side:
    """The mentions of a key or a response that count, in text order, with their entities numbered from 0."""

    document: Document
    mentions: list[Mention]
    entity_of: list[int]
    entity_sizes: list[int]
    spans: list[list[int]]  # the mentions on each distinct span: several only where entities share one

    @cached_property
    def distinct_mentions(self) -> list[Mention]:
        return [self.mentions[span[0]] for span in self.spans]

    @cached_property
    def anaphors(self) -> set[int]:
        """The mentions that are not the first of their entity."""
        first = {entity: index for index, entity in reversed(list(enumerate(self.entity_of)))}
        return set(range(len(self.mentions))) - set(first.values())


@dataclass(frozen=True)
class Matching:
    """The two directions mirror each other, unless a file puts one span into several entities."""

    key: Side
    response: Side
    to_response: dict[int, int]
    to_key: dict[int, int]

    @cached_property
    def found(self) -> Counter[Pair]:
        """For (key entity, response entity), how many mentions of the first are in the second."""
        return self._entity_pairs(self.to_response.items())

    @cached_property
    def correct(self) -> Counter[Pair]:
        """For (response entity, key entity), how many mentions of the first are in the second."""
        return Counter((self.response.entity_of[r], self.key.entity_of[k]) for r, k in self.to_key.items())

    @cached_property
    def shared(self) -> Counter[Pair]:
        """For (key entity, response entity), the mentions that they share, seen from either side."""
        return self._entity_pairs(self.to_response.items() | {(k, r) for r, k in self.to_key.items()})

    def _entity_pairs(self, pairs: Iterable[Pair]) -> Counter[Pair]:
        return Counter((self.key.entity_of[k], self.response.entity_of[r]) for k, r in pairs)


def match_mentions(
    key: Document, response: Document, *, match: str = "head", singletons: bool = False, zeros: str = "dependent"
) -> list[tuple[Mention, Mention]]:
    """The pairs of key and response mention that `score` takes for the same, in the key's text order."""
    check_modes(match, zeros)
    matching = match_documents(key, response, usable_match(key, response, match), singletons, zeros)
    return [(matching.key.mentions[k], matching.response.mentions[r]) for k, r in sorted(matching.to_response.items())]


def check_modes(match: str, zeros: str) -> None:
    for name, value, choices in ("match", match, get_args(Match)), ("zero match", zeros, get_args(ZeroMatch)):
        if value not in choices:
            raise InputError(f"There is no {name} {value!r}. Choose from: {', '.join(choices)}.")


def match_documents(key: Document, response: Document, match: str, singletons: bool, zeros: str) -> Matching:
    identity = _span_and_head if match == "head" else span_of
    key_side, response_side = _side(key, identity, singletons), _side(response, identity, singletons)
    to_response, to_key = {}, {}
    for key_span, response_span in _pair_spans(key_side, response_side, identity, match, zeros):
        in_key, in_response = key_side.spans[key_span], response_side.spans[response_span]
        # Copies of a span pair off, so that a file agrees with itself. Spare copies go with the other side's last.
        for k, r in zip_longest(reversed(in_key), reversed(in_response)):
            if k is not None:
                to_response[k] = in_response[-1] if r is None else r
            if r is not None:
                to_key[r] = in_key[-1] if k is None else k
    return Matching(key_side, response_side, to_response, to_key)


def span_of(mention: Mention) -> Hashable:
    return mention.sentence, mention.nodes


def _span_and_head(mention: Mention) -> Hashable:
    return mention.sentence, mention.nodes, mention.head


def _text_order(mention: Mention) -> tuple[int, NodeId, NodeId, int]:
    return mention.sentence, mention.nodes[0], mention.nodes[-1], len(mention.nodes)


def _outer_first(mention: Mention) -> tuple[int, NodeId, int]:
    return mention.sentence, mention.nodes[0], -len(mention.nodes)


def _side(document: Document, identity: Callable[[Mention], Hashable], singletons: bool) -> Side:
    """Repeats inside an entity go first, then singletons: both before any matching."""
    chains = [list({identity(m): m for m in reversed(entity.mentions)}.values()) for entity in document.entities]
    chains = [chain for chain in chains if len(chain) >= (1 if singletons else 2)]
    chains.sort(key=lambda chain: sorted(map(_outer_first, chain)))
    members = [(mention, entity) for entity, chain in enumerate(chains) for mention in chain]
    members.sort(key=lambda member: _text_order(member[0]))
    spans = defaultdict(list)
    for index, (mention, _) in enumerate(members):
        spans[identity(mention)].append(index)
    mentions, entity_of = [mention for mention, _ in members], [entity for _, entity in members]
    return Side(document, mentions, entity_of, [len(chain) for chain in chains], list(spans.values()))


def _pair_spans(
    key: Side, response: Side, identity: Callable[[Mention], Hashable], match: str, zeros: str
) -> list[Pair]:
    """Pairs zeros by their dependencies, then identical mentions, then the rest by overlap."""
    pool = Pool(key.distinct_mentions, response.distinct_mentions)
    if zeros == "dependent":
        pool.pair_best(
            lambda mention: [mention.sentence] if mention.is_zero else [],
            partial(_dependency_similarity, key.document, response.document),
        )
    pool.pair_identical(identity)
    if match == "head":
        pool.pair_best(lambda mention: [(mention.sentence, mention.head)], _coverage)
    elif match == "partial":
        pool.pair_best(places_of, _coverage_from_inside)
    return pool.pairs


class Pool:
    """Key and response mentions that wait for a partner, and the pairs of indices made so far."""

    def __init__(self, key: list[Mention], response: list[Mention]) -> None:
        self._key = dict(enumerate(key))
        self._response = dict(enumerate(response))
        self.pairs: list[Pair] = []

    def pair_identical(self, identity: Callable[[Mention], Hashable]) -> None:
        key = {identity(mention): k for k, mention in self._key.items()}
        response = {identity(mention): r for r, mention in self._response.items()}
        self._take([(k, response[span]) for span, k in key.items() if span in response])

    def pair_best(
        self, places: Callable[[Mention], Iterable[Hashable]], similarity: Callable[[Mention, Mention], float]
    ) -> None:
        """Pairs for the largest total similarity. Only mentions that have a place in common are compared."""
        found_at = defaultdict(list)
        for r, mention in self._response.items():
            for place in places(mention):
                found_at[place].append(r)
        weights = {
            (k, r): weight
            for k, mention in self._key.items()
            for r in {r for place in places(mention) for r in found_at.get(place, ())}
            if (weight := similarity(mention, self._response[r]))
        }
        self._take(best_assignment(weights))

    def _take(self, pairs: list[Pair]) -> None:
        self.pairs += pairs
        for k, r in pairs:
            del self._key[k], self._response[r]


def places_of(mention: Mention) -> list[Hashable]:
    return [(mention.sentence, node) for node in mention.nodes]


def common_nodes(key: Mention, response: Mention) -> int:
    return len(set(key.nodes).intersection(response.nodes))


def _coverage(key: Mention, response: Mention) -> float:
    return common_nodes(key, response) / len(key.nodes)


def _coverage_from_inside(key: Mention, response: Mention) -> float:
    if key.head in response.nodes and common_nodes(key, response) == len(response.nodes):
        return len(response.nodes) / len(key.nodes)
    return 0.0


def _dependency_similarity(key: Document, response: Document, key_zero: Mention, response_zero: Mention) -> float:
    """The right parent is enough for a match, and the right relation to it counts ten times as much."""
    wanted, given = _dependencies(key, key_zero), _dependencies(response, response_zero)
    return 10 * _dice(wanted, given) + _dice({parent for parent, _ in wanted}, {parent for parent, _ in given})


def _dependencies(document: Document, zero: Mention) -> set[tuple[NodeId, str]]:
    empty_nodes = document.sentences[zero.sentence].empty_nodes
    return {edge for node in empty_nodes if node.id == zero.head for edge in node.dependencies}


def _dice(first: Set[Hashable], second: Set[Hashable]) -> float:
    return 2 * len(first & second) / (len(first) + len(second)) if first else 0.0
