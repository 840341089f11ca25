"""`project check`: whether files are valid CorefUD."""

from pathlib import Path
from typing import Annotated

import typer

_SHOWN = 20


def command(
    paths: Annotated[list[Path], typer.Argument(metavar="FILE ...", help="CoNLL-U files, or folders of them.")],
    level: Annotated[int, typer.Option(min=2, max=5, help="The UD validator's level.")] = 2,
    lang: Annotated[str, typer.Option(help="The language whose rules apply at levels 4 and 5.")] = "ud",
    show_all: Annotated[
        bool, typer.Option("--all", help=f"List every error and warning, not just a file's first {_SHOWN} errors.")
    ] = False,
) -> None:
    """Run the UD validator, and the checks that it misses. Exits with 1 if a file has errors."""
    from corpora import document_files
    from corpora.validation import check_file

    failed = False
    for file in [file for path in paths for file in document_files(path)]:
        problems = check_file(file, lang, level)
        errors = [problem for problem in problems if problem.is_error]
        for line, rule, message, is_error in problems if show_all else errors[:_SHOWN]:
            print(f"{file}:{line}: {'error' if is_error else 'warning'}: {message} [{rule}]")
        counts = f"errors: {len(errors):,}, warnings: {len(problems) - len(errors):,}"
        hint = "; --all lists them" if not show_all and len(problems) > len(errors[:_SHOWN]) else ""
        print(f"{file}: {'invalid' if errors else 'valid'}" + (f" ({counts}{hint})" if problems else ""))
        failed |= bool(errors)
    raise typer.Exit(int(failed))
