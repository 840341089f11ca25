"""project run"""

import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option


def command(
    pairs: Annotated[list[str] | None, Argument(metavar="PAIR...", help="Source and target, as in en-de.")] = None,
    corpus: Annotated[
        str | None, Option(help="Parallel text: a path, opus:NAME or corbon. By default, the bundled sample.")
    ] = None,
    gold: Annotated[list[str] | None, Option(metavar="PATH...", help="Target-language gold, for scoring only.")] = None,
    out: Annotated[Path | None, Option("-o", "--out", help="The folder of the runs.  [default: runs]")] = None,
    max_docs: Annotated[int | None, Option(help="Read only the first N documents.")] = None,
    resolver: Annotated[list[str] | None, Option(help="A model folder or hub name. Repeat for an ensemble.")] = None,
    source_annotation: Annotated[str | None, Option(help="The source side, already annotated.")] = None,
    scheme: Annotated[str | None, Option(help="The resolver's annotation scheme.")] = None,
    aligner: Annotated[str | None, Option(help="default or simalign.")] = None,
    align_sentences: Annotated[bool, Option("--align-sentences", help="The sides are not line by line.")] = False,
    parse: Annotated[bool, Option("--parse", help="Tokenise and parse with Stanza.")] = False,
    dropped: Annotated[
        str | None, Option(help="Arguments that become zeros: none, or some of subject,object,possessor.")
    ] = None,
    config: Annotated[Path | None, Option(help="Settings in TOML, such as a run's run.toml.")] = None,
    assignments: Annotated[
        list[str] | None, Option("--set", metavar="NAME=VALUE", help="Any setting, as in training.steps=500.")
    ] = None,
    workers: Annotated[int | None, Option(help="Local worker processes. By default, one a core.")] = None,
    scheduler: Annotated[str | None, Option(metavar="ADDRESS", help="Use this Dask scheduler.")] = None,
    cluster: Annotated[str | None, Option(help="slurm: submit jobs, as the [slurm] settings say.")] = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Show what would run, and write nothing.")] = False,
) -> None:
    """Project coreference through parallel text, train a resolver on it, and score it.

    The same command carries on after an interruption, and redoes only what a change affects.
    """
    from workflows.printing import describe_run
    from workflows.runner import run
    from workflows.settings import parse_assignments, parse_dropped

    pairs, gold = _with_further_gold(pairs or [], gold)
    flags = {
        "corpus": corpus,
        "gold": gold,
        "out": out,
        "max_docs": max_docs,
        "resolver": resolver,
        "source_annotation": source_annotation,
        "scheme": scheme,
        "aligner": aligner,
        "align_sentences": align_sentences or None,
        "parse": parse or None,
        "dropped": parse_dropped(dropped),
        "workers": workers,
        "scheduler": scheduler,
        "cluster": cluster,
    }
    settings = parse_assignments(assignments or []) | {name: flag for name, flag in flags.items() if flag is not None}
    try:
        results = run(*pairs, config=config, dry_run=dry_run, quiet=False, **settings)
    except KeyboardInterrupt:
        print("Interrupted. The same command carries on.", file=sys.stderr)
        raise typer.Exit(130) from None
    print("\n\n".join(each.plan if dry_run else describe_run(each.scores, _short(each.folder)) for each in results))


def _with_further_gold(arguments: list[str], gold: list[str] | None) -> tuple[list[str], list[str] | None]:
    """In `--gold A B`, the parser takes B for a language pair."""
    if not gold:
        return arguments, None
    from corpora import InputError
    from corpora.parallel import parse_language_pair

    pairs, paths = list[str](), list[str]()
    for argument in arguments:
        try:
            parse_language_pair(argument)
            pairs.append(argument)
        except InputError:
            is_path = pairs or Path(argument).exists() or "/" in argument or "." in argument
            (paths if is_path else pairs).append(argument)
    return pairs, [*gold, *paths]


def _short(folder: Path) -> Path:
    return folder.relative_to(Path.cwd()) if folder.is_relative_to(Path.cwd()) else folder
