"""The report of a run."""

from html import escape
from pathlib import Path

from workflows.report.summary import RunSummary


def write_report(summary: RunSummary, path: Path) -> None:
    path.write_text(f"<!doctype html><meta charset=utf-8><pre>{escape(repr(summary.tally))}</pre>", encoding="utf-8")
