"""Scoring word links and sentence pairs against gold ones."""

from collections.abc import Iterable
from dataclasses import dataclass

from corpora import Alignment, Link


@dataclass(frozen=True, slots=True)
class AlignmentScore:
    """Counts of links or sentence pairs, and the percentages that follow from them."""

    predicted: int
    correct: int  # of those predicted
    gold: int
    found: int  # of the gold ones

    @property
    def precision(self) -> float:
        return 100 * self.correct / max(self.predicted, 1)

    @property
    def recall(self) -> float:
        return 100 * self.found / max(self.gold, 1)

    @property
    def f1(self) -> float:
        return 2 * self.precision * self.recall / (self.precision + self.recall or 1)

    @property
    def error_rate(self) -> float:
        """The alignment error rate (Och and Ney 2003)."""
        total = self.predicted + self.gold
        return 100 * (total - self.correct - self.found) / max(total, 1)


def score_links(gold: Iterable[Iterable[Link]], predicted: Iterable[Iterable[Link]]) -> AlignmentScore:
    """A gold link with a score below 1 is only possible: it is right to predict it, and no fault to miss it."""
    sure, possible, links = set(), set(), set()
    for index, (key, response) in enumerate(zip(gold, predicted, strict=True)):
        links |= {(index, link.source, link.target) for link in response}
        for link in key:
            possible.add((index, link.source, link.target))
            if link.score == 1:
                sure.add((index, link.source, link.target))
    return AlignmentScore(len(links), len(links & possible), len(sure), len(links & sure))


def score_sentence_pairs(gold: Iterable[Alignment], predicted: Iterable[Alignment]) -> AlignmentScore:
    """Strict match over documents, as Vecalign and Bertalign report it: gaps count in precision, not in recall."""
    key, response = (
        {(index, pair.source, pair.target) for index, pairs in enumerate(documents) for pair in pairs}
        for documents in (gold, predicted)
    )
    translated = {(index, source, target) for index, source, target in key if source and target}
    return AlignmentScore(len(response), len(response & key), len(translated), len(response & translated))
