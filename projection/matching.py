"""Step 1: pair source mentions with the target resolver's candidates, one to one."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

from corpora.annotation import Span, Zero
from projection.bitext import Bitext
from projection.results import Fate
from projection.sides import Candidate, anchor, words_of

# The parts of a pair's affinity, which add up to 1.
HEAD_LINK = 0.4
OVERLAP = 0.4
CANDIDATE_PROBABILITY = 0.2
LEAST_AFFINITY = 0.4
PRONOUN_FOR_NOUN = 0.1  # the cost of pairing one with the other


class Placement(NamedTuple):
    """Where a source mention lands, and how sure that is."""

    fate: Fate
    place: Span | Zero | None = None
    quality: float = 0.0


def match_mentions(bitext: Bitext) -> Iterator[tuple[Candidate, Placement]]:
    for pair in bitext.pairs:
        sources = [found for index in pair.source for found in bitext.source.spans[index] if not found[1].is_spare]
        targets = [found for index in pair.target for found in bitext.target.spans[index]]
        if not sources or not targets:
            continue
        affinities = np.array([_affinities(bitext, span, targets) for span, _ in sources])
        rows, columns = linear_sum_assignment(np.maximum(affinities - LEAST_AFFINITY, 0), maximize=True)
        for row, column in zip(rows, columns, strict=True):
            if affinities[row, column] > LEAST_AFFINITY:
                yield sources[row][1], Placement(Fate.MATCHED, targets[column][0], float(affinities[row, column]))


def _cannot_translate(bitext: Bitext, source: Span, target: Span) -> bool:
    original, word = anchor(source), anchor(target)
    if bitext.target.is_fragment(target):
        return True
    if not bitext.source.is_pronoun(original):
        return bitext.source.is_clause(source) and not bitext.target.is_clause(target)
    # An unspoken possessor is often linked to the article of what it owns, as in "her arm" and "den Arm".
    if not bitext.target.is_pronoun(word) and word not in bitext.translations(original):
        return True
    # An unspoken subject is often linked to what shows its person: the verb, or a reflexive clitic.
    return bitext.is_verb(word) or (bitext.source.relation(original) == "nsubj" and bitext.target.is_reflexive(word))


def _affinities(bitext: Bitext, source: Span, targets: list[tuple[Span, Candidate]]) -> list[float]:
    image = {word for original in words_of(source) for word in bitext.translations(original)}
    head_links = bitext.translations(anchor(source))
    is_pronoun = bitext.source.is_pronoun(anchor(source))
    affinities = []
    for target, candidate in targets:
        # Words without links, such as articles that only one language has, count neither for nor against.
        linked = {word for word in words_of(target) if bitext.originals(word)}
        shared = len(image & linked)
        if not shared or _cannot_translate(bitext, source, target):
            affinities.append(0.0)
            continue
        # Languages disagree on the head of a name or a compound, so a link to another word of the span counts too.
        nearby = max((score for word, score in head_links.items() if word in linked), default=0.0)
        affinities.append(
            HEAD_LINK * max(head_links.get(anchor(target), 0.0), nearby / 2)
            + OVERLAP * 2 * shared / (len(image) + len(linked))
            + CANDIDATE_PROBABILITY * candidate.probability
            - PRONOUN_FOR_NOUN * (is_pronoun != bitext.target.is_pronoun(anchor(target)))
        )
    return affinities
