"""project train"""

from pathlib import Path
from typing import Annotated

import typer


def command(
    files: Annotated[list[str], typer.Argument(metavar="[SCHEME=]FILE...", help="Annotated files or folders.")],
    out: Annotated[Path, typer.Option("-o", "--out", help="The model folder to write.")],
    dev: Annotated[list[str] | None, typer.Option(help="[SCHEME=]FILE that chooses the best weights.")] = None,
    init: Annotated[str | None, typer.Option(help="A model to go on from: a folder, a hub name or 'bundled'.")] = None,
    encoder: Annotated[str | None, typer.Option(help="An encoder of the BERT, XLM-R or T5 family.")] = None,
    recipe: Annotated[str | None, typer.Option(help="cpu or gpu. The default suits the machine, or --init.")] = None,
    mixing: Annotated[str | None, typer.Option(help="Shares of the corpora: uniform, linear, sqrt or log.")] = None,
    epochs: Annotated[float | None, typer.Option(help="Passes over the words of the corpora.")] = None,
    steps: Annotated[int | None, typer.Option(help="End after this many steps at the latest.")] = None,
    seed: Annotated[int | None, typer.Option(help="The seed of all that is random.")] = None,
    setting: Annotated[list[str] | None, typer.Option("--set", help="NAME=VALUE for any training setting.")] = None,
) -> None:
    """Train a resolver on annotated files. The same command carries on after an interruption."""
    from workflows.training_job import train_from_arguments

    named = {"encoder": encoder, "mixing": mixing, "epochs": epochs, "steps": steps, "seed": seed}
    changes = {name: value for name, value in named.items() if value is not None}
    changes |= {name: value for name, _, value in (item.partition("=") for item in setting or [])}
    train_from_arguments(files, out, dev or [], init, recipe, changes)
