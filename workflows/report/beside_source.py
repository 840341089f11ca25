"""A projected document beside its source: from a run's outcomes, or from what the two files say."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass

from corpora import Document, SentencePair
from corpora.annotation import SOURCE_ATTRIBUTE
from workflows.report.columns import Column, Remark, Span, span
from workflows.report.summary import Sample

# Below this share of `src` attributes that lead to source mentions in text order, the source is another annotation.
FITTING_SHARE = 2 / 3


@dataclass(frozen=True)
class SourcePairing:
    source: Column
    target_remarks: dict[Span, Remark]
    sentence_pairs: list[SentencePair]
    paired: bool = True  # whether the mentions could be paired


def pair_by_outcomes(sample: Sample) -> SourcePairing:
    remarks, target_remarks, counterparts = {}, {}, {}
    for outcome in sample.projection.outcomes:
        if outcome.source != 0:
            continue
        fate = str(outcome.fate)
        if outcome.fate.is_lost:
            remarks[span(outcome.mention)] = Remark(f"{outcome.kind}, {fate}", "lost")
        else:
            remarks[span(outcome.mention)] = Remark(f"{outcome.kind}, {fate}, confidence {outcome.confidence:.2f}")
            if outcome.target is not None:
                counterparts[span(outcome.mention)] = span(outcome.target)
                target_remarks[span(outcome.target)] = Remark(fate)
    return SourcePairing(
        Column(sample.source, remarks, counterparts),
        _target_only(sample.projection.document) | target_remarks,
        list(sample.alignment),
    )


def pair_by_attributes(source: Document, target: Document) -> SourcePairing:
    """Follows `src=ENTITY.N`, which names the Nth mention of an entity of the source."""
    places = {
        f"{entity.id}.{number}": span(mention)
        for entity in source.entities
        for number, mention in enumerate(entity.mentions, 1)
    }
    # Where entity ids restart in each document, writing the source has put a prefix such as `d2.` before them.
    places = {name.partition(".")[2]: place for name, place in places.items() if name.count(".") > 1} | places
    origins = {
        span(mention): src
        for entity in target.entities
        for mention in entity.mentions
        if (src := dict(mention.attributes).get(SOURCE_ATTRIBUTE))
    }
    counterparts = {places[src]: place for place, src in origins.items() if src in places}
    anchors = _longest_ordered(sorted((ours[0], theirs[0]) for ours, theirs in counterparts.items()))
    if target.entities and (not origins or len(anchors) < FITTING_SHARE * len(origins)):
        return SourcePairing(Column(source, {}, {}), {}, _pair_sentences(source, target, []), paired=False)
    lost = {
        place: Remark("no counterpart in the target", "lost") for place in places.values() if place not in counterparts
    }
    return SourcePairing(
        Column(source, lost, counterparts), _target_only(target), _pair_sentences(source, target, anchors)
    )


def _target_only(target: Document) -> dict[Span, Remark]:
    mentions = (mention for entity in target.entities for mention in entity.mentions)
    return {
        span(mention): Remark("only in the target")
        for mention in mentions
        if SOURCE_ATTRIBUTE not in dict(mention.attributes)
    }


def _longest_ordered(pairs: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """The longest run of sorted pairs whose second members never go back, by patience sorting."""
    tails: list[int] = []
    lengths = []
    for _, second in pairs:
        length = bisect_right(tails, second)
        tails[length : length + 1] = [second]
        lengths.append(length)
    run: list[tuple[int, int]] = []
    for pair, length in zip(reversed(pairs), reversed(lengths), strict=True):
        if length == len(tails) - len(run) - 1:
            run.append(pair)
    return run[::-1]


def _pair_sentences(source: Document, target: Document, anchors: list[tuple[int, int]]) -> list[SentencePair]:
    """Sentence by sentence where both have as many. Otherwise a row starts where paired mentions move on together."""
    end = (len(source.sentences), len(target.sentences))
    starts = [(0, 0)]
    if end[0] != end[1]:
        for before, anchor in zip([(-1, -1), *anchors], anchors, strict=False):
            if anchor[0] > before[0] and anchor[1] > before[1]:
                starts.append(anchor)
    return [pair for start, stop in zip(starts, [*starts[1:], end], strict=True) for pair in _stretch(start, stop)]


def _stretch(start: tuple[int, int], stop: tuple[int, int]) -> Iterator[SentencePair]:
    source, target = range(start[0], stop[0]), range(start[1], stop[1])
    if len(source) == len(target):
        yield from (SentencePair((ours,), (theirs,)) for ours, theirs in zip(source, target, strict=True))
    else:
        yield SentencePair(tuple(source), tuple(target))
