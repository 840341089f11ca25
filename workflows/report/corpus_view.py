"""The view of a corpus: alone, beside its source, against a key, or both."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from corpora import Document, InputError, corpus_statistics, read_documents
from scoring import score
from workflows.report.against_key import FAULTS, pair_with_key
from workflows.report.beside_source import pair_by_attributes
from workflows.report.columns import Column, Remark, Row, Span
from workflows.report.page import METRIC_NAMES, Shown, show, write_page


@dataclass
class Findings:
    """What the comparisons turn up over all documents."""

    faults: Counter[str] = field(default_factory=Counter)
    unfitting: list[str] = field(default_factory=list)  # documents whose `src` attributes do not fit the source


def write_view(
    file: str | Path,
    path: str | Path,
    *,
    source: str | Path | None = None,
    key: str | Path | None = None,
    match: str = "head",
    singletons: bool = False,
    max_docs: int | None = None,
) -> None:
    """Writes a page that shows `file`. `match` and `singletons` are the scorer's settings, for `key`."""
    for given in filter(None, (file, source, key)):
        if Path(given).resolve() == Path(path).resolve():
            raise InputError(f"{path} is also an input. Name another file to write, such as view.html.")
    documents = _read(file, max_docs)
    sources = _find_sources(documents, file, source, max_docs) if source else []
    keys = _read(key, max_docs) if key else []
    scores = score(keys, documents, match=match, singletons=singletons, metrics=METRIC_NAMES) if keys else None

    findings = Findings()
    shown = [
        _compare(document, sources[n] if sources else None, keys[n] if keys else None, match, singletons, findings)
        for n, document in enumerate(documents)
    ]
    sides = [("Source", source, sources), ("Response" if key else "Target" if source else "Text", file, documents)]
    sides = [side for side in (*sides, ("Key", key, keys)) if side[1]]
    write_page(
        "view.html",
        Path(path),
        name=Path(file).name,
        files={title: Path(str(given)).name for title, given, _ in sides},
        statistics={title: corpus_statistics(content) for title, _, content in sides},
        documents=shown,
        faults=({"lost": "no counterpart in the target"} if findings.faults["lost"] else {}) | (FAULTS if key else {}),
        findings=findings,
        scores=scores,
        is_cut=len(documents) == max_docs,
    )


def _read(path: str | Path, max_docs: int | None) -> list[Document]:
    if documents := list(islice(read_documents(path), max_docs)):
        return documents
    raise InputError(f"{path} holds no documents, so there is nothing to show.")


def _find_sources(
    documents: Sequence[Document], file: str | Path, source: str | Path, max_docs: int | None
) -> list[Document]:
    """By id, since a run leaves documents out. Where the ids are of no use, by position."""
    sources = _read(source, None)
    by_id = {document.id: document for document in sources}
    missing = [document.id for document in documents if document.id not in by_id]
    if not missing and len(by_id) == len(sources):
        return [by_id[document.id] for document in documents]
    in_step = sources[:max_docs]
    if len(in_step) == len(documents) and all(
        ours.id == theirs.id or ours.id not in by_id for ours, theirs in zip(documents, in_step, strict=True)
    ):
        return in_step
    cause = f"{source} has no document {missing[0]!r}" if missing else f"ids repeat in {source}"
    raise InputError(
        f"The documents of {file} ({len(documents)}) cannot be paired with their sources ({len(sources)}): {cause}. "
        "Give both files the same `# newdoc id` lines, or the same documents in the same order."
    )


def _compare(
    document: Document,
    source: Document | None,
    key: Document | None,
    match: str,
    singletons: bool,
    findings: Findings,
) -> Shown:
    before, after = [], []
    remarks: dict[Span, Remark] = {}
    rows = [Row(((number,),)) for number in range(len(document.sentences))]
    if source:
        pairing = pair_by_attributes(source, document)
        before, remarks = [pairing.source], pairing.target_remarks
        rows = [Row((pair.source, pair.target)) for pair in pairing.sentence_pairs]
        if not pairing.fits:
            findings.unfitting.append(document.id)
    if key:
        errors = pair_with_key(key, document, match=match, singletons=singletons)
        after, remarks = [errors.key], errors.response_remarks
        rows = [Row((*row.cells, row.cells[-1])) for row in rows]
    columns = [*before, Column(document, remarks), *after]
    faults = Counter(remark.fault for column in columns for remark in column.remarks.values() if remark.fault)
    findings.faults += faults
    counts = ", ".join(f"{count:,} {fault}" for fault, count in sorted(faults.items()))
    return show(" · ".join(filter(None, (document.id or "Untitled", counts))), columns, rows)
