"""project resolve"""

from pathlib import Path
from typing import Annotated

import typer


def command(
    file: Annotated[Path, typer.Argument(metavar="INPUT", help="CoNLL-U, CoNLL-2012 or plain text; or a folder.")],
    out: Annotated[Path, typer.Option("-o", "--out", help="The CorefUD file to write.")],
    model: Annotated[
        list[str] | None,
        typer.Option(help="A model folder, a hub name, 'bundled' or 'same-head'. Several make an ensemble."),
    ] = None,
    scheme: Annotated[str | None, typer.Option(help="One of the model's annotation schemes.")] = None,
    lang: Annotated[str | None, typer.Option(help="The language of plain text, for tokenising.")] = None,
    parse: Annotated[bool, typer.Option("--parse", help="Tokenise and parse with Stanza first.")] = False,
    keep_empty_nodes: Annotated[
        bool, typer.Option("--keep-empty-nodes", help="Link the input's empty nodes instead of predicting them.")
    ] = False,
    window: Annotated[int | None, typer.Option(help="Subwords that the encoder reads at once.")] = None,
) -> None:
    """Find the mentions and entities of a text. Any coreference that it has is ignored."""
    from workflows.resolving_job import resolve_file

    resolve_file(file, out, model or [], scheme, lang, parse, keep_empty_nodes, window)
