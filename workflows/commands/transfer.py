"""project transfer"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option


def command(
    files: Annotated[
        list[Path], Argument(metavar="SOURCE... TARGET", help="Annotated sources, then their translation.")
    ],
    out: Annotated[Path, Option("-o", "--out", help="The CorefUD file to write.")],
    lang: Annotated[str, Option(help="The target's language code.")],
    links: Annotated[
        list[Path] | None, Option(help="Word links from any aligner, a line of i-j a sentence pair. One a source.")
    ] = None,
    weight: Annotated[list[float] | None, Option(help="How far a source is trusted. One a source.")] = None,
    method: Annotated[str | None, Option(help="match, or links for the plain projection.")] = None,
    dropped: Annotated[
        str | None, Option(help="Arguments that become zeros: none, or some of subject,object,possessor.")
    ] = None,
    resolver: Annotated[str, Option(help="The model that proposes target mentions.")] = "bundled",
    scheme: Annotated[str | None, Option(help="The resolver's annotation scheme.")] = None,
    aligner: Annotated[str, Option(help="default or simalign.")] = "default",
    align_sentences: Annotated[bool, Option("--align-sentences", help="The sides are not line by line.")] = False,
    parse: Annotated[bool, Option("--parse", help="Tokenise and parse with Stanza.")] = False,
    source_lang: Annotated[list[str] | None, Option(help="For --parse. One a source.  [default: en]")] = None,
    assignments: Annotated[
        list[str] | None, Option("--set", metavar="NAME=VALUE", help="A setting of `project run`.")
    ] = None,
) -> None:
    """Project the coreference of annotated files onto their translation, without training."""
    from corpora import InputError
    from workflows.printing import describe_projection
    from workflows.settings import parse_assignments, parse_dropped
    from workflows.transfer import transfer_files

    if len(files) < 2:
        raise InputError("Give at least two files: an annotated source, and then its translation.")
    settings = {
        "resolver": resolver,
        "scheme": scheme,
        "aligner": aligner,
        "align_sentences": align_sentences,
        "parse": parse,
        "dropped": parse_dropped(dropped),
    } | parse_assignments([*(assignments or []), *([f"projection.method={method}"] if method else [])])
    result = transfer_files(
        files[:-1],
        files[-1],
        out,
        lang,
        links=links or (),
        weights=weight or (),
        source_langs=source_lang or (),
        quiet=False,
        **settings,
    )
    print(f"{describe_projection(vars(result))}\nWritten: {out} ({result.documents:,} documents)")
