"""Where each mention of one source lands: the three steps in their order."""

from corpora.annotation import Span, Zero
from projection.bitext import Bitext
from projection.copying import copy_around_head, copy_plainly
from projection.inputs import ProjectionSettings
from projection.matching import Placement, match_mentions
from projection.results import Fate
from projection.sides import Candidate, Word, anchor
from projection.zeros import place_by_role


def place_mentions(bitext: Bitext, settings: ProjectionSettings) -> dict[Candidate, Placement]:
    """Exactly one placement for each source mention."""
    placements = dict(match_mentions(bitext)) if settings.method == "match" else {}
    taken_heads = {anchor(placement.place) for placement in placements.values() if placement.place}
    for candidate in bitext.source.candidates:
        if not candidate.is_spare and candidate not in placements:
            placements[candidate] = placement = _place_unmatched(bitext, candidate, settings, taken_heads)
            if isinstance(placement.place, Span):
                taken_heads.add(anchor(placement.place))
    return placements


def _place_unmatched(
    bitext: Bitext, candidate: Candidate, settings: ProjectionSettings, taken_heads: set[Word]
) -> Placement:
    place = candidate.place
    if candidate.mention.sentence not in bitext.usable_sources:
        return Placement(Fate.MASKED)
    if settings.method == "links":
        return copy_plainly(bitext, place) if isinstance(place, Span) else Placement(Fate.UNLINKED)
    if place is None:
        return Placement(Fate.UNLINKED)
    if isinstance(place, Span) and bitext.source.is_reflexive(anchor(place)):
        # Its translation is often a particle elsewhere, and so no candidate.
        copied = copy_around_head(bitext, place, taken_heads)
        if copied.place and bitext.target.is_pronoun(anchor(copied.place)) and not bitext.is_verb(anchor(copied.place)):
            return copied
    if isinstance(place, Zero) or bitext.source.is_pronoun(anchor(place)):
        return place_by_role(bitext, place, settings.dropped, taken_heads) or Placement(Fate.UNLINKED)
    copied = copy_around_head(bitext, place, taken_heads)
    # A translator may leave a whole noun phrase unspoken where its entity is clear.
    if copied.fate is Fate.UNLINKED and candidate.number > 1:
        return place_by_role(bitext, place, settings.dropped, taken_heads) or copied
    return copied
