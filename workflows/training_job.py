"""`project train`: from its arguments to corpora and settings, with progress and a summary."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path

from pydantic import TypeAdapter, ValidationError
from rich.console import Console
from rich.progress import Progress

import resolvers
from corpora import InputError
from corpora.files import plain_name
from encoders import fetch_encoder
from resolvers import RECIPES, Corpus, TrainingSettings

_SPLIT = re.compile(r"(^|[-_.])(corefud[-_.])?(ud[-_.])?(mini)?(train|dev|test)$")
_FIXED_BY_INIT = ("encoder", "adapter_rank", "adapter_layers")


def train_from_arguments(
    files: Sequence[str],
    out: Path,
    dev: Sequence[str],
    init: str | None,
    recipe: str | None,
    changes: Mapping[str, object],
) -> None:
    corpora = [corpus_of(file) for file in files]
    schemes = {corpus.scheme for corpus in corpora}
    # With one scheme in training, a dev file can only be meant for it.
    held_out = [corpus_of(file, corpora[0].scheme if len(schemes) == 1 else None) for file in dev]
    if init and (fixed := [name for name in _FIXED_BY_INIT if name in changes]):
        raise InputError(f"--init brings its own {fixed[0]}. Leave one of the two out.")
    settings = _settings(recipe or ("fine-tune" if init else _recipe_for_machine()), changes)
    if not init:
        fetch_encoder(settings.encoder)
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


def corpus_of(argument: str, scheme: str | None = None) -> Corpus:
    """`SCHEME=FILE`, or a file whose name gives the scheme: `en_gum` for en_gum-corefud-train or en_gum/train."""
    path = Path(argument)
    if not path.exists() and (named := re.fullmatch(r"([\w.-]+)=(.+)", argument)):
        scheme, path = named[1], Path(named[2])
    if not path.exists():
        raise InputError(f"{path}: no such file. Check the path.")
    stem = path.resolve().name if path.is_dir() else plain_name(path).stem
    return Corpus((path,), scheme or _SPLIT.sub("", stem) or path.resolve().parent.name)


def _recipe_for_machine() -> str:
    from encoders import available_devices

    return "cpu" if available_devices()[0].type == "cpu" else "gpu"


def _settings(recipe: str, changes: Mapping[str, object]) -> TrainingSettings:
    if recipe not in RECIPES:
        raise InputError(f"There is no recipe {recipe!r}. Choose one of: {', '.join(RECIPES)}.")
    values = asdict(RECIPES[recipe])
    if unknown := [name for name in changes if name not in values]:
        raise InputError(f"There is no training setting {unknown[0]!r}. Choose from: {', '.join(values)}.")
    try:
        return TypeAdapter(TrainingSettings).validate_python(values | dict(changes))
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(
            f"The training setting {first['loc'][0]} cannot be {first['input']!r}. {first['msg']}."
        ) from None
