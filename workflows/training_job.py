"""`project train`: from its arguments to corpora and settings, with progress and a summary."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from rich.console import Console
from rich.progress import Progress

import encoders
import resolvers
from corpora import InputError
from corpora.files import plain_name
from resolvers import INHERITED, RECIPES, Corpus, ModelConfig, TrainingSettings
from workflows.settings import override_table

_SPLIT = re.compile(r"(^|[-_.])(corefud[-_.])?(ud[-_.])?(mini)?(train|dev|test)$")


def train_from_arguments(
    files: Sequence[str],
    out: Path,
    dev: Sequence[str],
    init: str | None,
    recipe: str | None,
    changes: Mapping[str, object],
) -> None:
    start = resolvers.read_config(resolvers.fetch_model(init)) if init else None
    corpora = corpora_of(files, start.default_scheme if start else None)
    # With one scheme in training, a dev file can only be meant for it.
    held_out = [
        corpus for file in dev for corpus in corpora_of([file], corpora[0].scheme if len(corpora) == 1 else None)
    ]
    if start and (fixed := [name for name in INHERITED if name in changes]):
        raise InputError(f"--init brings its own {fixed[0]}. Leave one of the two out.")
    settings = override_table(_recipe(recipe, start), "", changes)
    if not start:
        encoders.fetch_encoder(settings.encoder)
    with Progress(console=Console(stderr=True)) as bars:
        bar = bars.add_task("Training", total=None)
        log = resolvers.train(
            corpora,
            out,
            settings,
            dev=held_out,
            init=init,
            progress=lambda done, total: bars.update(bar, completed=done, total=total),
        )
    for step, conll in log.dev_scores:
        print(f"step {step}: CoNLL {conll:.2f} on the dev files" + (" (kept)" if step == log.best_step else ""))
    print(f"{log.steps} steps, {log.words:,} words, {log.words / log.seconds:,.0f} words a second")
    print(f"Wrote {out}, with the schemes: {', '.join(resolvers.read_config(out).schemes)}")


def corpora_of(arguments: Sequence[str], unnamed: str | None = None) -> list[Corpus]:
    """A corpus for each scheme among arguments of the form `SCHEME=FILE` or `FILE`.

    A bare file has the scheme `unnamed`, or else its name's: `en_gum` for en_gum-corefud-train or en_gum/train.
    """
    paths = defaultdict(list)
    for argument in arguments:
        scheme, path = unnamed, Path(argument)
        if not path.exists() and (named := re.fullmatch(r"([\w.-]+)=(.+)", argument)):
            scheme, path = named[1], Path(named[2]).expanduser()
        if not path.exists():
            raise InputError(f"{path}: no such file. Check the path.")
        stem = path.resolve().name if path.is_dir() else plain_name(path).stem
        paths[scheme or _SPLIT.sub("", stem) or path.resolve().parent.name].append(path)
    return [Corpus(tuple(files), scheme) for scheme, files in paths.items()]


def _recipe(name: str | None, start: ModelConfig | None) -> TrainingSettings:
    if name is None and start:
        return resolvers.fine_tuning(start)
    name = name or ("cpu" if encoders.available_devices()[0].type == "cpu" else "gpu")
    if name not in RECIPES:
        raise InputError(f"There is no recipe {name!r}. Choose one of: {', '.join(RECIPES)}.")
    return RECIPES[name]
