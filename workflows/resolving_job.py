"""`project resolve`: a file through a resolver, document by document."""

from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

from rich.console import Console
from rich.progress import Progress, TextColumn, TimeElapsedColumn

import resolvers
from corpora import Document, InputError, document_files, read_documents, write_conllu
from resolvers.same_head import SAME_HEAD, cluster_by_head


def resolve_file(
    file: Path,
    out: Path,
    models: Sequence[str],
    scheme: str | None,
    lang: str | None,
    parse: bool,
    keep_empty_nodes: bool,
    window: int | None,
) -> None:
    if out.resolve() in {path.resolve() for path in document_files(file)}:
        raise InputError(f"{out} is an input, whose annotation would be lost. Name another file to write.")
    documents = read_documents(file, lang=lang, parse=parse)
    if (first := next(documents, None)) is None:
        raise InputError(f"{file} has no text to resolve.")
    # The baseline groups the mentions that the other models, or else the bundled one, find.
    folders = [resolvers.fetch_model(name) for name in [m for m in models if m != SAME_HEAD] or [resolvers.BUNDLED]]
    for folder in folders:
        resolvers.read_config(folder).scheme_named(scheme)
    resolver = resolvers.Resolver.load(*folders, window=window)

    def resolved() -> Iterator[Document]:
        columns = TextColumn("Resolving: {task.completed:,.0f} words"), TimeElapsedColumn()
        with Progress(*columns, console=Console(stderr=True), redirect_stdout=False) as progress:
            task = progress.add_task("", total=None)
            for document in chain([first], documents):
                answer = resolver.resolve(document, scheme, keep_empty_nodes)
                yield cluster_by_head(answer) if SAME_HEAD in models else answer
                progress.advance(task, document.word_count)

    write_conllu(resolved(), out)
