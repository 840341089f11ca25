"""`project view`."""

from pathlib import Path
from typing import Annotated

import typer


def command(
    file: Annotated[Path, typer.Argument(help="The corpus to show: CorefUD, CoNLL-2012 or jsonlines.")],
    out: Annotated[Path, typer.Option("--out", "-o", help="The HTML file to write.")],
    source: Annotated[Path | None, typer.Argument(help="The corpus that it was projected from.")] = None,
    key: Annotated[Path | None, typer.Option(help="Gold annotation of the same text: marks the errors.")] = None,
    match: Annotated[str, typer.Option("--match", "-a", help="With --key: head, partial or exact.")] = "head",
    singletons: Annotated[bool, typer.Option("--keep-singletons", "-s", help="With --key: score them too.")] = False,
    max_docs: Annotated[int | None, typer.Option(min=1, help="Show only the first documents.")] = None,
) -> None:
    """Show a corpus as a web page: alone, beside its source, or against a key."""
    from workflows.report import write_view

    write_view(file, out, source=source, key=key, match=match, singletons=singletons, max_docs=max_docs)
    print(out)
