"""`project stats`: CorefUD's usual table."""

import json
from typing import Annotated

import typer


def command(
    paths: Annotated[list[str], typer.Argument(metavar="FILE ...", help="Files or folders; each gets a column.")],
    singletons: Annotated[bool, typer.Option(help="Count the entities that have one mention.")] = True,
    lang: Annotated[str | None, typer.Option(help="The language of plain text, for tokenising.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the counts as JSON.")] = False,
) -> None:
    """Count documents, words, entities and mentions."""
    from corpora import Statistics, corpus_statistics, read_documents

    files = {path: corpus_statistics(read_documents(path, lang=lang), singletons) for path in paths}
    total = sum(files.values(), Statistics())
    if as_json:
        counts = {path: statistics.to_json() for path, statistics in files.items()}
        print(json.dumps({"version": 1, "files": counts, "total": total.to_json()}, indent=2))
        return
    named = [*files.items(), ("total", total)] if len(files) > 1 else files.items()
    labels = ["", *(label for label, _ in total.rows())]
    columns = [[name, *(value for _, value in statistics.rows())] for name, statistics in named]
    for row, label in enumerate(labels):
        cells = (column[row].rjust(max(map(len, column))) for column in columns)
        print(label.ljust(max(map(len, labels))), *cells, sep="  ")
