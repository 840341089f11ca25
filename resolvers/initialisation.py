"""The model that training starts from: a fresh one, or a trained one fitted to new corpora."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import torch

from resolvers.examples import Survey
from resolvers.folder import UNSTATED_LICENCE, WEIGHTS_FILE, ZERO_THRESHOLD, ModelConfig, Scheme, read_config
from resolvers.inventories import MAX_ZERO_RELATIONS
from resolvers.model import Model, read_tensors
from resolvers.settings import TrainingSettings


def initial_model(
    surveys: Sequence[Survey], settings: TrainingSettings, init: Path | None, device: torch.device
) -> Model:
    """A model with just the corpora's schemes. One that `init` lacks starts as a copy of its default scheme."""
    earlier = read_config(init) if init else None
    model = Model(_config(surveys, settings, earlier), device, trainable=True, dropout=settings.dropout)
    if init:
        model.set_weights(inherited_weights(init, model.config), init)
    return model


def inherited_weights(folder: Path, heir: ModelConfig) -> dict[str, torch.Tensor]:
    """The folder's weights, with a row for each of the heir's schemes."""
    earlier = read_config(folder)
    rows = [list(earlier.schemes).index(_ancestor(name, earlier)) for name in heir.schemes]
    weights = read_tensors(folder / WEIGHTS_FILE)
    return {name: weight[rows] if name.endswith(".schemes") else weight for name, weight in weights.items()}


def _ancestor(scheme: str, earlier: ModelConfig) -> str:
    return scheme if scheme in earlier.schemes else earlier.default_scheme


def _config(surveys: Sequence[Survey], settings: TrainingSettings, earlier: ModelConfig | None) -> ModelConfig:
    anyone_has_singletons = any(survey.has_singletons for survey in surveys)
    schemes = {}
    for name in dict.fromkeys(survey.scheme for survey in surveys):
        own = [survey for survey in surveys if survey.scheme == name]
        inherited = earlier.schemes[_ancestor(name, earlier)] if earlier else None
        schemes[name] = Scheme(
            singletons=anyone_has_singletons or bool(inherited and inherited.singletons),
            entity_types=any(survey.has_types for survey in own),
            zeros=any(survey.has_zeros for survey in own),
            zero_threshold=ZERO_THRESHOLD if settings.zero_threshold is None else settings.zero_threshold,
            new_entity_odds=settings.new_entity_odds,
        )
    counts = sum((survey.zero_relations for survey in surveys if survey.has_zeros), Counter[str]())
    relations = dict.fromkeys([*(earlier.zero_relations if earlier else ()), *dict(counts.most_common())])
    base = earlier or settings
    return ModelConfig(
        encoder=str(Path(base.encoder).resolve()) if Path(base.encoder).is_dir() else base.encoder,
        adapter_rank=base.adapter_rank,
        adapter_layers=base.adapter_layers,
        window=settings.window,
        schemes=schemes,
        default_scheme=surveys[0].scheme,
        zero_relations=tuple(relations)[:MAX_ZERO_RELATIONS],
        knows_syntax=any(survey.has_trees for survey in surveys) or bool(earlier and earlier.knows_syntax),
        licence=settings.licence or (earlier.licence if earlier else UNSTATED_LICENCE),
    )
