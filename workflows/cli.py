"""The `project` command."""

import importlib
import pkgutil
import sys

import typer

from corpora.errors import InputError
from workflows import commands

app = typer.Typer(
    help="Give a language a coreference corpus and a resolver, from parallel text.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
app.callback()(lambda: None)
for module in pkgutil.iter_modules(commands.__path__):
    if not module.name.startswith("_"):
        app.command(module.name)(importlib.import_module(f"workflows.commands.{module.name}").command)


def main() -> None:
    try:
        app()
    except (InputError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
