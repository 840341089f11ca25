"""The metrics, as counts that add up over documents. All work from the entities' overlaps, never link by link."""

from collections import Counter
from collections.abc import Callable, Iterable
from math import comb
from typing import NamedTuple

from scoring.assignment import best_assignment
from scoring.kinds import MentionKind, mention_kind
from scoring.matching import Matching, Pair, Pool, common_nodes, places_of, span_of


class Counts(NamedTuple):
    """Recall is `found / in_key`, and precision is `correct / in_response`."""

    found: float
    in_key: float
    correct: float
    in_response: float


Parts = tuple[Counts, ...]  # a metric is the mean of its parts; only BLANC has two
_Recall = Callable[[Counter[Pair], list[int], list[int]], tuple[float, float]]


def _both_ways(recall: _Recall, matching: Matching) -> Parts:
    """Precision is recall with key and response swapped."""
    key, response = matching.key.entity_sizes, matching.response.entity_sizes
    return (Counts(*recall(matching.found, key, response), *recall(matching.correct, response, key)),)


def muc(matching: Matching) -> Parts:
    """Vilain et al. (1995): the links that it takes to join each entity."""

    def recall(overlaps: Counter[Pair], sizes: list[int], _: list[int]) -> tuple[float, float]:
        return overlaps.total() - len(overlaps), sum(sizes) - len(sizes)

    return _both_ways(recall, matching)


def b_cubed(matching: Matching) -> Parts:
    """Bagga and Baldwin (1998): for each mention, the share of its entity that stays with it."""

    def recall(overlaps: Counter[Pair], sizes: list[int], _: list[int]) -> tuple[float, float]:
        return sum(count**2 / sizes[entity] for (entity, _), count in overlaps.items()), sum(sizes)

    return _both_ways(recall, matching)


def lea(matching: Matching) -> Parts:
    """Moosavi and Strube (2016): each entity's share of resolved links, by size. A singleton links to itself."""

    def recall(overlaps: Counter[Pair], sizes: list[int], other_sizes: list[int]) -> tuple[float, float]:
        resolved = sum(
            sizes[entity] * comb(count, 2) / comb(sizes[entity], 2) if sizes[entity] > 1 else other_sizes[other] == 1
            for (entity, other), count in overlaps.items()
        )
        return resolved, sum(sizes)

    return _both_ways(recall, matching)


def ceaf_entities(matching: Matching) -> Parts:
    """Luo (2005): the similarity of entities, paired one to one."""
    key, response = matching.key.entity_sizes, matching.response.entity_sizes
    similarity = {(k, r): 2 * count / (key[k] + response[r]) for (k, r), count in matching.shared.items()}
    total = sum(similarity[pair] for pair in best_assignment(similarity))
    return (Counts(total, len(key), total, len(response)),)


def ceaf_mentions(matching: Matching) -> Parts:
    """Luo (2005): the mentions that entities share, paired one to one."""
    total = sum(matching.shared[pair] for pair in best_assignment(matching.shared))
    return (Counts(total, len(matching.key.mentions), total, len(matching.response.mentions)),)


def blanc(matching: Matching) -> Parts:
    """Luo et al. (2014): the pairs of mentions that corefer, and the pairs that do not."""
    key, response = matching.key, matching.response
    together = _pairs_within(matching.found.values())
    together_in_key = _pairs_within(Counter(key.entity_of[k] for k in matching.to_response).values())
    together_in_response = _pairs_within(Counter(response.entity_of[r] for r in matching.to_response.values()).values())
    apart = comb(len(matching.to_response), 2) - together_in_key - together_in_response + together
    key_links, response_links = _pairs_within(key.entity_sizes), _pairs_within(response.entity_sizes)
    return (
        Counts(together, key_links, together, response_links),
        Counts(apart, comb(len(key.mentions), 2) - key_links, apart, comb(len(response.mentions), 2) - response_links),
    )


def _pairs_within(sizes: Iterable[int]) -> int:
    return sum(comb(size, 2) for size in sizes)


def mention_overlap(matching: Matching) -> Parts:
    """Žabokrtský et al. (2022): the words that mentions share, paired for the most overlap whatever the match mode."""
    key, response = matching.key.mentions, matching.response.mentions
    pool = Pool(key, response)
    pool.pair_identical(span_of)  # some best pairing always holds these
    pool.pair_best(places_of, common_nodes)
    overlap = sum(common_nodes(key[k], response[r]) for k, r in pool.pairs)
    return (Counts(overlap, sum(len(m.nodes) for m in key), overlap, sum(len(m.nodes) for m in response)),)


def mention_detection(matching: Matching) -> Parts:
    """The distinct mentions that have a partner, whatever their entity."""
    key, response = matching.key.spans, matching.response.spans
    paired = sum(span[0] in matching.to_response for span in key)
    return (Counts(paired, len(key), paired, len(response)),)


def anaphor_score(matching: Matching, kind: MentionKind) -> Parts:
    """Tuggener (2014): an anaphor is right if the response joins it to an earlier mention of its key entity."""
    key, response = matching.key, matching.response
    # The key's tags serve both sides: the words are the same, and a response often has no tags.
    wanted = {k for k in key.anaphors if mention_kind(key.document, key.mentions[k]) == kind}
    given = {r for r in response.anaphors if mention_kind(key.document, response.mentions[r]) == kind}
    right = 0
    joined: set[Pair] = set()
    for k, r in sorted(matching.to_response.items()):
        entities = key.entity_of[k], response.entity_of[r]
        if k in wanted and r in response.anaphors:
            given.add(r)
            right += entities in joined
        joined.add(entities)
    return (Counts(right, len(wanted), right, len(given)),)


METRICS: dict[str, Callable[[Matching], Parts]] = {
    "muc": muc,
    "bcub": b_cubed,
    "ceafe": ceaf_entities,
    "ceafm": ceaf_mentions,
    "blanc": blanc,
    "lea": lea,
    "mor": mention_overlap,
    "zero": lambda matching: anaphor_score(matching, "zero"),
    "mention": mention_detection,
    "pronoun": lambda matching: anaphor_score(matching, "pronoun"),
    "name": lambda matching: anaphor_score(matching, "name"),
    "noun phrase": lambda matching: anaphor_score(matching, "noun phrase"),
}
CONLL_METRICS = ("muc", "bcub", "ceafe")
OFFICIAL_METRICS = (*CONLL_METRICS, "ceafm", "blanc", "lea", "mor", "zero")
TAG_METRICS = ("pronoun", "name", "noun phrase")
