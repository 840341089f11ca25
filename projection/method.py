"""The method from top to bottom."""

from collections.abc import Iterator, Sequence

from corpora import Document, Mention
from projection.agreement import TargetMention, Vote, agree_on_entities, agree_on_mentions
from projection.bitext import Bitext
from projection.inputs import ProjectionSettings, Source
from projection.matching import Placement
from projection.placing import place_mentions
from projection.recovery import (
    may_govern_zero,
    own_mentions,
    relative_adverbs,
    understood_subjects,
    unprojected_mentions,
)
from projection.results import Fate, Outcome, Projection
from projection.sides import Candidate, Side, Word
from projection.writing import write_mentions
from scoring import mention_kind


def project_document(
    sources: Sequence[Source], target: Document, target_analysis: Document, settings: ProjectionSettings | None = None
) -> Projection:
    """Projects the sources' entities onto `target`, given its analysis by a multilingual resolver."""
    settings = settings or ProjectionSettings()
    side = Side(target_analysis)
    if settings.method == "self":
        return Projection(write_mentions(target, own_mentions(side), {}, set())[0], (), {})
    bitexts = [Bitext(Side(source.analysis), side, source.alignment) for source in sources]
    masked = {index: why for index, why in bitexts[0].masked.items() if all(index in b.masked for b in bitexts)}

    placements = [place_mentions(bitext, settings) for bitext in bitexts]
    votes = [
        Vote(number, origin, place, quality * origin.probability, sources[number].weight)
        for number, placed in enumerate(placements)
        for origin, (_, place, quality) in placed.items()
        if place
    ]
    mentions = agree_on_mentions(votes, sum(source.weight for source in sources))
    agree_on_entities(mentions)
    unknown: set[Word] = set()
    if settings.method == "match":
        for number, bitext in enumerate(bitexts):
            mentions += list(relative_adverbs(bitext, number, mentions))
        mentions += unprojected_mentions(bitexts, mentions, masked, settings.dropped)
        if "subject" in settings.dropped:
            for number, bitext in enumerate(bitexts):
                mentions += list(understood_subjects(bitext, number, mentions))
            unknown = set.intersection(*map(may_govern_zero, bitexts))

    document, written = write_mentions(target, mentions, masked, unknown)
    return Projection(document, tuple(_outcomes(sources, placements, mentions, written)), masked)


def _outcomes(
    sources: Sequence[Source],
    placements: Sequence[dict[Candidate, Placement]],
    mentions: Sequence[TargetMention],
    written: dict[TargetMention, Mention],
) -> Iterator[Outcome]:
    landings = {vote.origin: mention for mention in mentions for vote in mention.votes}
    for number, (source, placed) in enumerate(zip(sources, placements, strict=True)):
        for origin, (fate, _, _) in placed.items():
            kind, landing = mention_kind(source.analysis, origin.mention), landings.get(origin)
            if landing and landing in written:
                yield Outcome(number, origin.mention, kind, fate, written[landing], landing.confidence)
            else:
                yield Outcome(number, origin.mention, kind, Fate.CONFLICT if landing else fate)
