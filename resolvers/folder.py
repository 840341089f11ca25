"""The model folder: where it is, and what its resolver.json says. Imports no torch."""

from pathlib import Path

from pydantic import BaseModel, ConfigDict, ValidationError

from corpora import InputError
from encoders import fetch_encoder, fetch_folder

FORMAT_VERSION = 1
CONFIG_FILE = "resolver.json"
WEIGHTS_FILE = "weights.safetensors"
CHECKPOINT_FILE = "checkpoint.safetensors"  # only while training lasts
BUNDLED = "bundled"
ZERO_THRESHOLD = 0.5
UNSTATED_LICENCE = "that of its training data"


class Scheme(BaseModel):
    """What the training corpus of an annotation scheme marks."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    singletons: bool
    entity_types: bool
    zeros: bool
    zero_threshold: float = ZERO_THRESHOLD
    new_entity_odds: float = 1.0  # multiplies the probability of a self-link


class ModelConfig(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    format_version: int = FORMAT_VERSION
    encoder: str
    adapter_rank: int
    adapter_layers: int
    window: int
    schemes: dict[str, Scheme]
    default_scheme: str
    zero_relations: tuple[str, ...] = ()
    knows_syntax: bool = False
    licence: str = UNSTATED_LICENCE

    def scheme_named(self, name: str | None) -> str:
        """The name, checked; None stands for the default."""
        if name is not None and name not in self.schemes:
            raise InputError(f"The model has no scheme {name!r}. Choose one of: {', '.join(self.schemes)}.")
        return name or self.default_scheme


class _Versioned(BaseModel):
    format_version: int


def read_config(folder: Path) -> ModelConfig:
    path = folder / CONFIG_FILE
    text = path.read_bytes()
    try:
        version = _Versioned.model_validate_json(text).format_version
        if version > FORMAT_VERSION:
            raise InputError(f"{path} has format version {version}, from a later release. Upgrade coref-projection.")
        return ModelConfig.model_validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))
        raise InputError(f"{path} is damaged ({where}: {first['msg']}). Copy the model folder again.") from error


def fetch_model(name: str | Path = BUNDLED) -> Path:
    """The folder of the bundled resolver, of a local one or of one on the hub. Its encoder is downloaded too."""
    files = [CONFIG_FILE, WEIGHTS_FILE]
    folder = fetch_folder(Path(__file__).with_name(BUNDLED) if name == BUNDLED else name, files, required=files)
    fetch_encoder(read_config(folder).encoder)
    return folder
