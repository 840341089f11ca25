"""Which arguments a language drops, judged from how often pronouns lose their counterpart in the corpus."""

from collections import Counter
from collections.abc import Mapping

from corpora import Document
from corpora.annotation import Span, Zero
from projection.arguments import ARGUMENTS
from projection.bitext import Bitext
from projection.inputs import ProjectionSettings, Source
from projection.placing import place_mentions
from projection.results import Fate
from projection.sides import Side, anchor
from projection.zeros import role_of

DROPPING_RATE = 0.5
FEWEST_PRONOUNS = 20  # below this, a rate says too little
MOST_NOUNS_LOST = 0.35  # beyond this, it is the links that lose the pronouns, not the language


def count_pronouns(source: Source, target_analysis: Document) -> Counter[str]:
    """The source's nouns, its pronouns by argument, and those with no spoken counterpart. Counts add up."""
    bitext = Bitext(Side(source.analysis), Side(target_analysis), source.alignment)
    counts = Counter[str]()
    for candidate, placement in place_mentions(bitext, ProjectionSettings()).items():
        place = candidate.place
        if place is None or place.sentence not in bitext.usable_sources:
            continue
        head = anchor(place)
        is_personal = isinstance(place, Zero) or (
            bitext.source.is_pronoun(head) and not bitext.source.is_relative(head)
        )
        if is_personal and (role := role_of(bitext.source, place)):
            counts[role.argument] += 1
            counts[f"unspoken {role.argument}"] += not isinstance(placement.place, Span)
        elif not bitext.source.is_pronoun(head):
            counts["noun"] += 1
            counts["unspoken noun"] += placement.fate is Fate.UNLINKED
    return counts


def drop_rates(counts: Mapping[str, int]) -> dict[str, float]:
    return {name: counts.get(f"unspoken {name}", 0) / counts[name] for name in ARGUMENTS if counts.get(name)}


def dropped_arguments(counts: Mapping[str, int]) -> frozenset[str]:
    if counts.get("unspoken noun", 0) > MOST_NOUNS_LOST * counts.get("noun", 0):
        return frozenset()
    rates = drop_rates(counts)
    return frozenset(name for name, rate in rates.items() if rate > DROPPING_RATE and counts[name] >= FEWEST_PRONOUNS)
