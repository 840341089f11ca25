"""The mention/antecedent model: resolving documents, and training."""

from typing import TYPE_CHECKING

from corpora.lazy import lazy_exports
from resolvers.folder import BUNDLED, ModelConfig, fetch_model, read_config
from resolvers.settings import FINE_TUNING, INHERITED, RECIPES, Corpus, TrainingLog, TrainingSettings, fine_tuning

if TYPE_CHECKING:
    from resolvers.resolver import Resolver
    from resolvers.training import train

VERSION = 1  # rises whenever the same model and input would give other results

__getattr__ = lazy_exports(__name__, resolver=["Resolver"], training=["train"])
__all__ = [
    "BUNDLED",
    "FINE_TUNING",
    "INHERITED",
    "RECIPES",
    "VERSION",
    "Corpus",
    "ModelConfig",
    "Resolver",
    "TrainingLog",
    "TrainingSettings",
    "fetch_model",
    "fine_tuning",
    "read_config",
    "train",
]
