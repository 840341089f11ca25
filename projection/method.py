"""The method from top to bottom."""

from collections.abc import Sequence

from corpora import Document
from projection.agreement import Vote, agree_on_entities, agree_on_mentions
from projection.bitext import Bitext
from projection.inputs import ProjectionSettings, Source
from projection.placing import place_mentions
from projection.recovery import may_govern_zero, own_mentions, understood_subjects, unprojected_mentions
from projection.results import Fate, Outcome, Projection
from projection.sides import Side, Word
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
        mentions += unprojected_mentions(bitexts, mentions, masked, settings.dropped)
        if "subject" in settings.dropped:
            for number, bitext in enumerate(bitexts):
                mentions += list(understood_subjects(bitext, number, mentions))
            unknown = set.intersection(*map(may_govern_zero, bitexts))

    document, written = write_mentions(target, mentions, masked, unknown)
    landings = {vote.origin: (written.get(mention), mention) for mention in mentions for vote in mention.votes}
    outcomes = []
    for number, (source, placed) in enumerate(zip(sources, placements, strict=True)):
        for origin, placement in placed.items():
            kind = mention_kind(source.analysis, origin.mention)
            if origin not in landings:
                outcomes.append(Outcome(number, origin.mention, kind, placement.fate))
            elif (landing := landings[origin])[0] is None:
                outcomes.append(Outcome(number, origin.mention, kind, Fate.CONFLICT))
            else:
                outcomes.append(
                    Outcome(number, origin.mention, kind, placement.fate, landing[0], landing[1].confidence)
                )
    return Projection(document, tuple(outcomes), masked)
