"""The report of a run."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from scoring import MENTION_KINDS
from workflows.report.beside_source import pair_by_outcomes
from workflows.report.charts import axis, curve
from workflows.report.columns import Column, Row
from workflows.report.page import Shown, show, write_page
from workflows.report.summary import CONFIDENCE_BINS, RunSummary, Sample, document_confidence
from workflows.report.verdict import FEWEST_DOCUMENTS, judge, verdict


def write_report(summary: RunSummary, path: str | Path) -> None:
    tally = summary.tally
    kept, lost = _by_fate(tally.kept), _by_fate(tally.lost)
    write_page(
        "report.html",
        Path(path),
        run=summary,
        verdict=verdict(summary.gold),
        judge=judge,
        fewest_documents=FEWEST_DOCUMENTS,
        kinds=[kind for kind in MENTION_KINDS if any(kind in counts for counts in (kept | lost).values())],
        kept=kept,
        lost=lost,
        all_kept=sum(kept.values(), Counter[str]()),
        all_lost=sum(lost.values(), Counter[str]()),
        confidence=[tally.confidence[str(number)] for number in range(CONFIDENCE_BINS)],
        documents=_show_samples(summary.samples),
        axis=axis,
        curve=curve,
    )


def _by_fate(counts: Counter[str]) -> dict[str, Counter[str]]:
    """The kinds of mention that met each fate, the commonest fate first."""
    fates: dict[str, Counter[str]] = defaultdict(Counter)
    for name, count in counts.items():
        fate, _, kind = name.rpartition("/")
        fates[fate.removeprefix("lost: ")][kind] = count
    return dict(sorted(fates.items(), key=lambda item: (-item[1].total(), item[0])))


def _show_samples(samples: Sequence[Sample]) -> list[Shown]:
    ranked = sorted(samples, key=lambda sample: -document_confidence(sample.projection))
    ranks = {0: " (highest)", len(ranked) - 1: " (lowest)"} if len(ranked) > 1 else {}
    shown = []
    for number, sample in enumerate(ranked):
        pairing, target = pair_by_outcomes(sample), sample.projection.document
        label = f"{target.id} · confidence {document_confidence(sample.projection):.2f}{ranks.get(number, '')}"
        rows = [Row((pair.source, pair.target), pair.links) for pair in pairing.sentence_pairs]
        shown.append(show(label, [pairing.source, Column(target, pairing.target_remarks)], rows))
    return shown
