"""The view of a corpus: alone, beside its source, against a key, or both."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from corpora import (
    Document,
    InputError,
    Statistics,
    corpus_statistics,
    document_from_json,
    document_to_json,
    read_documents,
)
from corpora.files import plain_name
from corpora.reading import is_plain_text
from scoring import score
from workflows.report.against_key import FAULTS, pair_with_key
from workflows.report.beside_source import pair_by_attributes
from workflows.report.columns import Column, Remark, Row, Span
from workflows.report.page import METRIC_NAMES, Shown, show, write_page


@dataclass
class View:
    """The page's content, gathered a document at a time so that no parsed corpus is held."""

    match: str
    singletons: bool
    statistics: list[Statistics]  # of each column
    documents: list[Shown] = field(default_factory=list)
    faults: Counter[str] = field(default_factory=Counter)
    unpaired: list[str] = field(default_factory=list)  # documents whose mentions cannot be paired with the source's

    def add(self, document: Document, source: Document | None, key: Document | None) -> None:
        before, after = [], []
        remarks: dict[Span, Remark] = {}
        rows = [Row(((number,),)) for number in range(len(document.sentences))]
        if source:
            pairing = pair_by_attributes(source, document)
            before, remarks = [pairing.source], pairing.target_remarks
            rows = [Row((pair.source, pair.target)) for pair in pairing.sentence_pairs]
            if not pairing.paired:
                self.unpaired.append(document.id)
        if key:
            errors = pair_with_key(key, document, match=self.match, singletons=self.singletons)
            after, remarks = [errors.key], errors.response_remarks
            rows = [Row((*row.cells, row.cells[-1])) for row in rows]
        columns = [*before, Column(document, remarks), *after]
        for number, column in enumerate(columns):
            self.statistics[number] += corpus_statistics([column.document])
        faults = Counter(remark.fault for column in columns for remark in column.remarks.values() if remark.fault)
        self.faults += faults
        counts = ", ".join(f"{count:,} {fault}" for fault, count in sorted(faults.items()))
        self.documents.append(show(" · ".join(filter(None, (document.id or "Untitled", counts))), columns, rows))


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
    # A slip of the arguments must not turn a corpus into a web page.
    if Path(path).is_file() and plain_name(path).suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{path} exists and is no web page. Name a file that ends in .html.")
    documents: Iterable[Document] = islice(read_documents(file), max_docs)
    keys, scores = [], None
    if key:
        if text := next(filter(is_plain_text, (key, file)), None):
            raise InputError(f"{text} is plain text, with no coreference to compare. Give an annotated file.")
        documents, keys = list(documents), list(islice(read_documents(key), max_docs))
        scores = score(keys, documents, match=match, singletons=singletons, metrics=METRIC_NAMES)

    roles = {"Source": source, "Response" if key else "Target" if source else "Text": file, "Key": key}
    files = {title: str(given) for title, given in roles.items() if given}
    view = View(match, singletons, [Statistics()] * len(files))
    pairs = _with_sources(documents, source, max_docs) if source else ((document, None) for document in documents)
    for number, (document, its_source) in enumerate(pairs):
        view.add(document, its_source, keys[number] if keys else None)
    if not view.documents:
        raise InputError(f"{file} holds no documents, so there is nothing to show.")
    write_page(
        "view.html",
        Path(path),
        name=Path(file).name,
        files=files,
        statistics=dict(zip(files, view.statistics, strict=True)),
        documents=view.documents,
        faults=({"lost": "no counterpart in the target"} if view.faults["lost"] else {}) | (FAULTS if key else {}),
        findings=view,
        scores=scores,
        is_cut=len(view.documents) == max_docs,
    )


def _with_sources(
    documents: Iterable[Document], source: str | Path, max_docs: int | None
) -> Iterator[tuple[Document, Document]]:
    """By id, since a run leaves documents out. Where the first id is of no use, by position."""
    sources = [(document.id, document_to_json(document)) for document in read_documents(source)]
    by_id = dict(sources)
    mend = "Give both files the same `# newdoc id` lines, or the same documents in the same order."
    count = 0
    for count, document in enumerate(documents, 1):
        if count == 1:
            use_ids = document.id in by_id and len(by_id) == len(sources)
        if use_ids and document.id in by_id:
            yield document, document_from_json(by_id[document.id])
        elif (
            not use_ids and count <= len(sources) and (sources[count - 1][0] == document.id or document.id not in by_id)
        ):
            yield document, document_from_json(sources[count - 1][1])
        else:
            raise InputError(f"{source} has no document to pair with number {count} ({document.id!r}). {mend}")
    if count and not use_ids and count != len(sources[:max_docs]):
        raise InputError(
            f"{source} has {len(sources)} documents to pair with {count}, and their ids do not tell how. {mend}"
        )
