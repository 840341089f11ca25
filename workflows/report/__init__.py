"""Self-contained HTML pages: the report of a run, and the view of a corpus."""

from workflows.report.corpus_view import write_view
from workflows.report.run_report import write_report
from workflows.report.summary import (
    Agreement,
    GoldResult,
    LeftOut,
    Model,
    RunSummary,
    Sample,
    Stage,
    Tally,
    Training,
    choose_samples,
    document_confidence,
    tally_document,
)

__all__ = [
    "Agreement",
    "GoldResult",
    "LeftOut",
    "Model",
    "RunSummary",
    "Sample",
    "Stage",
    "Tally",
    "Training",
    "choose_samples",
    "document_confidence",
    "tally_document",
    "write_report",
    "write_view",
]
