"""`project align`: word links or sentence pairs, on their own."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option


def command(
    source: Annotated[Path, Argument(help="Tokenised lines, or CoNLL-U. Alone: both sides, parted by a tab or |||.")],
    target: Annotated[Path | None, Argument(help="The translation.")] = None,
    out: Annotated[Path | None, Option("-o", "--out", help="The file to write.  [default: standard output]")] = None,
    sentences: Annotated[
        bool, Option("--sentences", help="Align sentences: lines such as [8, 9]:[10], or the paired text in a .tsv.")
    ] = False,
    aligner: Annotated[str, Option(help="default or simalign.")] = "default",
    encoder: Annotated[str | None, Option(help="A folder or hub name, in place of the aligner's own.")] = None,
    gold: Annotated[Path | None, Option(help="Score against this alignment.")] = None,
    scores: Annotated[bool, Option("--scores", help="Write each link with its probability, as i-j:0.93.")] = False,
    check: Annotated[bool, Option(help="Refuse word alignment if the sides are not translations.")] = True,
) -> None:
    """Align words, as a line of i-j links for each pair of lines, or align sentences."""
    from corpora import InputError
    from workflows.aligning import align_sentences, align_words

    for path in filter(None, (source, target, gold)):
        if path.exists() and not path.is_file():
            raise InputError(f"{path} is a folder or a pipe. Give a file.")
        if out and out.exists() and path.exists() and out.samefile(path):
            raise InputError(f"{out} is an input, and would be overwritten. Give -o another name.")
    if not sentences:
        score = align_words(
            source, target, out, aligner_name=aligner, encoder=encoder, gold=gold, scores=scores, check=check
        )
    elif target is None:
        raise InputError("--sentences needs two files: a text, and then its translation.")
    elif scores or aligner != "default":
        raise InputError("--scores and --aligner are for word links. Leave them out with --sentences.")
    else:
        score = align_sentences(source, target, out, encoder=encoder, gold=gold)
    if score:
        last = f"F1: {score.f1:.2f}" if sentences else f"AER: {score.error_rate:.2f}"
        print(f"Precision: {score.precision:.2f}  Recall: {score.recall:.2f}  {last}")
