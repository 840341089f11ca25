"""What the gold files say of projection against zero-shot transfer."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from workflows.report.summary import GoldResult

SIGNIFICANCE = 0.05
# Five documents all fall the same way by chance one time in 16, however small a p-value resampling gives them.
FEWEST_DOCUMENTS = 6


class Finding(StrEnum):
    BETTER = "better"
    WORSE = "worse"
    UNCLEAR = "unclear"
    UNTESTED = "untested"


class Verdict(NamedTuple):
    headline: str
    finding: Finding


def judge(result: GoldResult) -> Finding:
    comparison = result.comparison
    if result.documents < FEWEST_DOCUMENTS:
        return Finding.UNTESTED
    if comparison.p_value >= SIGNIFICANCE or comparison.low <= 0 <= comparison.high:
        return Finding.UNCLEAR
    return Finding.BETTER if comparison.gain > 0 else Finding.WORSE


def verdict(results: Sequence[GoldResult]) -> Verdict:
    findings = [judge(result) for result in results]
    better, worse = findings.count(Finding.BETTER), findings.count(Finding.WORSE)
    if not findings:
        return Verdict("No verdict without gold data", Finding.UNTESTED)
    if better and worse:
        return Verdict("Projection helps on some gold files and harms on others", Finding.UNCLEAR)
    if better or worse:
        where = "" if better + worse == len(findings) else f" on {better + worse} of {len(findings)} gold files"
        if better:
            return Verdict(f"Projection beats zero-shot transfer{where}", Finding.BETTER)
        return Verdict(f"Projection falls behind zero-shot transfer{where}", Finding.WORSE)
    if Finding.UNCLEAR in findings:
        return Verdict("No significant difference from zero-shot transfer", Finding.UNCLEAR)
    return Verdict("Too few gold documents for a verdict", Finding.UNTESTED)
