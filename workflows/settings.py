"""Every setting of a run, from a TOML file, from `--set`, and from flags or keywords."""

import difflib
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import asdict, fields
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeVar

import pydantic
import tomli_w
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, NonNegativeInt, PositiveInt, TypeAdapter

from corpora import InputError
from workflows.cache import FORMAT_VERSION

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Item = TypeVar("Item")
Table = TypeVar("Table", bound="DataclassInstance")


def _as_text(value: object) -> object:
    return str(value) if isinstance(value, Path) else value


def _as_list(value: object) -> object:
    return [value] if isinstance(value, str | int | Path) else value


Text = Annotated[str, BeforeValidator(_as_text)]
Several = Annotated[tuple[Item, ...], BeforeValidator(_as_list)]
Share = Annotated[float, Field(ge=0, le=1)]


class SlurmSettings(BaseModel):
    """One job is one worker."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    jobs: PositiveInt = 4
    cores: PositiveInt = 4
    memory: pydantic.ByteSize = pydantic.ByteSize(8 * 2**30)
    minutes: PositiveInt = 240
    gpu: bool = False
    queue: str | None = None
    account: str | None = None
    interface: str | None = None
    directives: Several[str] = ()
    prologue: Several[str] = ()


class Settings(BaseModel):
    """docs/running.md describes each."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    pairs: Several[str] = ()
    corpus: Text | None = None
    gold: Several[Text] = ()
    max_docs: PositiveInt | None = None
    source_annotation: Text | None = None
    parse: bool = False
    align_sentences: bool = False
    out: Path = Path("runs")
    cache: Path | None = None

    resolver: Annotated[Several[Text], Field(min_length=1)] = ("bundled",)
    scheme: str | None = None
    candidates: Text | None = None
    aligner: Literal["default", "simalign"] = "default"
    aligner_encoder: Text | None = None
    sentence_encoder: Text | None = None

    check_translation: bool = True
    max_set_aside: Share = 0.05
    dropped: Several[Literal["subject", "object", "possessor"]] | None = None
    projection: dict[str, Any] = {}

    held_out: NonNegativeInt = 10
    mix: Several[Text] = ()
    mix_scheme: str | None = None
    seeds: Several[NonNegativeInt] = ()
    training: dict[str, Any] = {}

    workers: PositiveInt | None = None
    cores: PositiveInt | None = None
    scheduler: str | None = None
    cluster: Literal["local", "slurm"] = "local"
    slurm: SlurmSettings = SlurmSettings()
    shard_size: PositiveInt | None = None

    def to_toml(self) -> str:
        values = self.model_dump(mode="json", exclude_none=True, exclude=None if self.cluster == "slurm" else {"slurm"})
        return tomli_w.dumps({"format": FORMAT_VERSION, **values})


def load_settings(config: str | Path | None, overrides: Mapping[str, Any]) -> Settings:
    """The file's settings, overridden by those that are not None."""
    values = _read_config(Path(config)) if config else {}
    for name, value in overrides.items():
        if isinstance(value, Mapping) and isinstance(values.get(name), dict):
            values[name] |= value
        elif value is not None:
            values[name] = value
    place = f" in {config} or on the command line" if config else ""
    _refuse_unknown(values, Settings.model_fields, "", place)
    if isinstance(values.get("slurm"), Mapping):
        _refuse_unknown(values["slurm"], SlurmSettings.model_fields, "slurm.", place)
    try:
        settings = Settings(**values)
    except pydantic.ValidationError as error:
        raise _invalid(error, "", place) from None
    if settings.scheduler and settings.cluster != "local":
        raise InputError("--scheduler joins a cluster and --cluster starts one. Give only one of them.")
    if settings.workers and (settings.scheduler or settings.cluster != "local"):
        raise InputError("--workers sizes a local cluster. Leave it out, and for Slurm set slurm.jobs.")
    return settings


def parse_assignments(assignments: Iterable[str]) -> dict[str, Any]:
    """Settings from `NAME=VALUE` and `TABLE.NAME=VALUE`. A value is TOML, or else plain text."""
    values: dict[str, Any] = {}
    for assignment in assignments:
        path, equals, text = (part.strip() for part in assignment.partition("="))
        if not equals:
            raise InputError(f"--set {assignment} has no value. Write NAME=VALUE, as in --set training.steps=500.")
        try:
            value = tomllib.loads(f"value = {text}")["value"]
        except tomllib.TOMLDecodeError:
            value = text
        table, _, name = path.replace("-", "_").rpartition(".")
        if table:
            earlier = values.get(table)
            values[table] = (earlier if isinstance(earlier, dict) else {}) | {name: value}
        else:
            values[name] = value
    _refuse_unknown(values, Settings.model_fields, "", "")
    return values


def parse_dropped(text: str | None) -> list[str] | None:
    """The value of --dropped."""
    return None if text is None else [name for name in text.lower().replace(",", " ").split() if name != "none"]


def override_table(defaults: Table, table: str, overrides: Mapping[str, Any]) -> Table:
    """Another package's settings, with the values that the user's table of that name gives."""
    prefix = f"{table}." if table else ""
    _refuse_unknown(overrides, [field.name for field in fields(defaults)], prefix, "")
    try:
        return TypeAdapter(type(defaults)).validate_python(asdict(defaults) | dict(overrides))
    except pydantic.ValidationError as error:
        raise _invalid(error, prefix, "") from None


def table_values(table: "DataclassInstance", *leave_out: str) -> dict[str, Any]:
    return {name: value for name, value in asdict(table).items() if value is not None and name not in leave_out}


def _read_config(path: Path) -> dict[str, Any]:
    try:
        values = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except FileNotFoundError:
        raise InputError(f"{path} does not exist. Give --config a TOML file, such as a run's run.toml.") from None
    except (tomllib.TOMLDecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InputError(f"{path} is not TOML in UTF-8: {error}. A run's run.toml shows the layout.") from None
    if (version := values.pop("format", FORMAT_VERSION)) != FORMAT_VERSION:
        raise InputError(
            f"{path} has format {version}, and this version reads format {FORMAT_VERSION}. Upgrade coref-projection."
        )
    return values


def _refuse_unknown(names: Iterable[str], known: Iterable[str], prefix: str, place: str) -> None:
    known = list(known)
    for name in names:
        if name not in known:
            close = difflib.get_close_matches(name, known, n=1)
            mend = f"Did you mean {prefix}{close[0]}?" if close else f"The settings are {', '.join(known)}."
            raise InputError(f"Unknown setting {prefix}{name}{place}. {mend}")


def _invalid(error: pydantic.ValidationError, prefix: str, place: str) -> InputError:
    first = error.errors()[0]
    name = prefix + ".".join(part for part in first["loc"] if isinstance(part, str))
    return InputError(f"The setting {name.rstrip('.')}{place} cannot be {first['input']!r}. {first['msg']}.")
