"""How a resolver is trained, and how that went. Imports no torch."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from corpora import InputError
from resolvers.folder import ZERO_THRESHOLD, ModelConfig

Mixing = Literal["uniform", "linear", "sqrt", "log"]


@dataclass(frozen=True, slots=True)
class Corpus:
    """Annotated files that follow one annotation scheme, and the name by which `--scheme` selects it."""

    paths: tuple[Path, ...]
    scheme: str


@dataclass(frozen=True, slots=True)
class TrainingSettings:
    """The defaults are the recipe for a CPU. A model to start from brings its own encoder and adapters."""

    encoder: str = "FacebookAI/xlm-roberta-base"
    adapter_rank: int = 32  # 0 trains the whole encoder
    adapter_layers: int = 8  # counted from the top
    window: int = 512  # subwords
    batch_size: int = 1  # windows a step
    epochs: float = 8
    steps: int | None = None  # ends training before the epochs do
    optimizer: Literal["adamw", "adafactor"] = "adamw"
    learning_rate: float = 4e-4  # of the encoder or its adapters
    head_learning_rate: float = 1e-3
    warmup: float = 0.06  # the share of training over which the rate rises; it then falls linearly to 0
    dropout: float = 0.2
    word_dropout: float = 0.05
    mixing: Mixing = "sqrt"
    evaluations: int = 4  # of the dev files, evenly spaced over the second half of training
    best_per_corpus: bool = False  # also keep each dev corpus's best checkpoint
    init_share: float = 0.0  # the result is an average in which the model to start from has this weight
    seed: int = 1
    # These go into the model folder.
    zero_threshold: float | None = ZERO_THRESHOLD  # from which a zero is predicted; None matches the labels' rate
    new_entity_odds: float = 1.0  # below 1, mentions link more readily
    licence: str | None = None  # by default that of the model to start from

    def __post_init__(self) -> None:
        for name in (
            "adapter_layers",
            "batch_size",
            "epochs",
            "steps",
            "learning_rate",
            "evaluations",
            "new_entity_odds",
        ):
            if (value := getattr(self, name)) is not None and value <= 0:
                raise InputError(f"The training setting {name} is {value}. Make it greater than 0.")
        for name in ("warmup", "dropout", "word_dropout", "init_share", "zero_threshold"):
            if (value := getattr(self, name)) is not None and not 0 <= value < 1:
                raise InputError(f"The training setting {name} is {value}. Make it at least 0 and less than 1.")
        if self.window < 64:
            raise InputError(f"A window of {self.window} subwords is too short. Make it 64 or more.")


@dataclass(slots=True)
class TrainingLog:
    losses: list[tuple[int, float]] = field(default_factory=list)  # by step, averaged since the last entry
    dev_scores: list[tuple[int, float]] = field(default_factory=list)  # by step: CoNLL, averaged over the dev corpora
    best_by_corpus: dict[str, float] = field(default_factory=dict)
    best_step: int = 0
    steps: int = 0
    documents: int = 0
    words: int = 0  # labelled words, counted once an epoch
    seconds: float = 0.0  # spent on steps


ADAPTERS = TrainingSettings()
# CorPipe 23's recipe (Straka 2023).
FULL = TrainingSettings(
    adapter_rank=0,
    batch_size=8,
    epochs=30,
    optimizer="adafactor",
    learning_rate=5e-4,
    head_learning_rate=5e-4,
    warmup=0.1,
    evaluations=15,
)
# For going on from a trained resolver.
FINE_TUNING = replace(ADAPTERS, epochs=1, learning_rate=3e-4, evaluations=2, zero_threshold=None)
RECIPES = {"cpu": ADAPTERS, "gpu": FULL}
INHERITED = ("encoder", "adapter_rank", "adapter_layers")  # the settings that a model to start from brings along


def fine_tuning(model: ModelConfig) -> TrainingSettings:
    """The recipe for going on from this model. A whole encoder would not survive the rate of adapters.

    Adafactor's steps are too small, and its batches too few, for one epoch to teach the untrained layers for zeros.
    """
    return FINE_TUNING if model.adapter_rank else replace(FINE_TUNING, learning_rate=2e-5)
