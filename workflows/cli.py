"""The `project` command."""

import gc
import sys

import typer

from corpora.errors import InputError
from workflows.commands import align, check, convert, resolve, run, score, stats, train, transfer, view

app = typer.Typer(
    help="Give a language a coreference corpus and a resolver, from parallel text.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for module in (run, resolve, align, transfer, train, score, convert, check, stats, view):
    app.command(module.__name__.rpartition(".")[2])(module.command)


def main() -> None:
    # Importing torch and reading a corpus make millions of objects, and next to no garbage.
    gc.set_threshold(100_000)
    try:
        app()
    except (InputError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
