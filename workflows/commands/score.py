"""`project score`: the official CorefUD scorer's flags and lines, and more on request."""

import json
import sys
from enum import StrEnum
from typing import Annotated

import typer


class Match(StrEnum):
    head = "head"
    partial = "partial"
    exact = "exact"


class ZeroMatch(StrEnum):
    dependent = "dependent"
    linear = "linear"


def command(
    files: Annotated[
        list[str],
        typer.Argument(
            metavar="KEY RESPONSE",
            help="CorefUD, CoNLL-2012 or jsonlines. Further pairs are further datasets, with a macro average.",
        ),
    ],
    match: Annotated[Match, typer.Option("-a", "--match", help="How mentions are matched.")] = Match.head,
    exact: Annotated[bool, typer.Option("-x", "--exact-match", help="Exact match, whatever -a says.")] = False,
    singletons: Annotated[
        bool, typer.Option("-s", "--keep-singletons", help="Also score entities of one mention.")
    ] = False,
    zeros: Annotated[
        ZeroMatch, typer.Option("-z", "--zero-match-method", help="Match zeros by their parent, or by position.")
    ] = ZeroMatch.dependent,
    metrics: Annotated[
        list[str] | None,
        typer.Option(
            "-m",
            "--metrics",
            metavar="METRIC ...",
            help="Any of muc bcub ceafe ceafm blanc lea mor zero, which are `all` and the default; conll for the "
            "first three; mention for mention detection; anaphors for a score by kind of anaphor.",
        ),
    ] = None,
    bootstrap: Annotated[bool, typer.Option("--bootstrap", help="Add the CoNLL score's 95% interval.")] = False,
    baselines: Annotated[
        list[str] | None,
        typer.Option("--baseline", metavar="FILE", help="Test the gain over this other response; one for each key."),
    ] = None,
    samples: Annotated[int, typer.Option(min=1, max=100_000, help="Draws for --bootstrap and --baseline.")] = 1000,
    seed: Annotated[int, typer.Option(min=0, help="The seed of those draws.")] = 0,
    signature: Annotated[bool, typer.Option("--signature", help="Add a line of version and settings.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, by default with every metric.")] = False,
) -> None:
    """Score a response against a key, as the CRAC shared tasks do."""
    from workflows.evaluation import Resampling, choose_metrics, evaluate, split_arguments
    from workflows.evaluation_output import evaluation_json, evaluation_lines

    datasets, metric_names = split_arguments(files, metrics or [], baselines or [])
    evaluation = evaluate(
        datasets,
        Resampling(bootstrap, samples, seed),
        match="exact" if exact else match.value,
        singletons=singletons,
        zeros=zeros.value,
        metrics=choose_metrics(metric_names or (["all", "mention", "anaphors"] if as_json else ["all"])),
    )
    for note in evaluation.notes:
        print(f"note: {note}", file=sys.stderr)
    if as_json:
        print(json.dumps(evaluation_json(evaluation), indent=2))
    else:
        print("\n".join(evaluation_lines(evaluation, signature)))
