"""`project convert`: between CorefUD, CoNLL-2012 and jsonlines, and from OntoNotes or plain text."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer


class OutputFormat(StrEnum):
    conllu = "conllu"
    conll = "conll"
    jsonlines = "jsonlines"


def command(
    inputs: Annotated[
        list[Path],
        typer.Argument(
            metavar="INPUT ...", help="Files or folders: CorefUD, CoNLL-2012, jsonlines, OntoNotes .coref, plain text."
        ),
    ],
    out: Annotated[Path, typer.Option("-o", "--out", help="A .conllu, .conll or .jsonl file; add .gz to compress it.")],
    to: Annotated[OutputFormat | None, typer.Option(help="The format to write, whatever the file's name.")] = None,
    lang: Annotated[str | None, typer.Option(help="The language of the text, for tokenising and parsing.")] = None,
    parse: Annotated[bool, typer.Option("--parse", help="Add Stanza's tags and trees where there are none.")] = False,
    lossy: Annotated[
        bool, typer.Option("--lossy", help="For .conll and .jsonl: leave zeros out, and cut discontinuous mentions.")
    ] = False,
) -> None:
    """Convert corpora or text into one file of another format."""
    from corpora.conversion import convert

    done = convert(inputs, out, to, lang=lang, parse=parse, lossy=lossy)
    counts = {
        "documents": done.documents,
        "words": done.words,
        "mentions merged with another on the same span": done.merged,
        "zeros left out": done.zeros_left_out,
        "discontinuous mentions shortened": done.shortened,
    }
    summary = "; ".join(f"{label}: {count:,}" for label, count in counts.items() if count)
    print(f"Wrote {out} ({summary}).", file=sys.stderr)
