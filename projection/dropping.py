"""Which arguments a language drops, judged from how often pronouns lose their counterpart in the corpus."""

from collections import Counter
from collections.abc import Mapping

from corpora import Document
from corpora.annotation import Span, Zero
from projection.arguments import ARGUMENTS
from projection.bitext import Bitext
from projection.inputs import ProjectionSettings, Source
from projection.particles import count_lone_words, unreferring_forms
from projection.placing import place_mentions
from projection.results import Fate
from projection.sides import Side, anchor
from projection.zeros import role_of

DROPPING_RATE = 0.5
FEWEST_PRONOUNS = 20  # below this, a rate says too little
MOST_NOUNS_LOST = 0.35  # beyond this, it is the links that lose the pronouns, not the language


def count_pronouns(source: Source, target_analysis: Document) -> Counter[str]:
    """What `dropped_arguments` and `find_particles` judge from. The counts of several documents add up.

    They cover the source's nouns and pronouns, those that have no spoken counterpart, and the target's lone words.
    """
    bitext = Bitext(Side(source.analysis), Side(target_analysis), source.alignment)
    counts = count_lone_words(bitext)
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
    if _has_poor_links(counts):
        return frozenset()
    rates = drop_rates(counts)
    return frozenset(name for name, rate in rates.items() if rate > DROPPING_RATE and counts[name] >= FEWEST_PRONOUNS)


def find_particles(counts: Mapping[str, int]) -> frozenset[str]:
    """The forms, in lower case, that only look like pronouns."""
    return frozenset() if _has_poor_links(counts) else unreferring_forms(counts, "subject" in dropped_arguments(counts))


def _has_poor_links(counts: Mapping[str, int]) -> bool:
    return counts.get("unspoken noun", 0) > MOST_NOUNS_LOST * counts.get("noun", 0)
