"""Averaging trained weights with those that training started from (Wortsman et al. 2022).

Projected labels are a resolver's best guesses. A model that learns only from them forgets the hard links of its gold.
What counts as a mention is better taken from the new labels alone, so that layer is not averaged.
"""

from collections.abc import Iterator
from contextlib import contextmanager

import torch

from resolvers.folder import ModelConfig
from resolvers.model import Model

_ZERO_LAYERS = ("zeros.", "linker.zero_input.", "linker.slots")


class Anchor:
    """Remembers the model's present weights, which come from a model with the configuration `origin`."""

    def __init__(self, model: Model, origin: ModelConfig | None, share: float) -> None:
        self._share = share
        left_alone = ("mentions.", *(() if origin and origin.zero_relations else _ZERO_LAYERS))
        self._pairs = [
            (weight, weight.detach().clone())
            for name, weight in model.named_parameters()
            if origin and share and weight.requires_grad and not name.startswith(left_alone)
        ]

    @contextmanager
    def averaged(self) -> Iterator[None]:
        """Inside, the model has the average for its weights."""
        trained = [weight.detach().clone() for weight, _ in self._pairs]
        with torch.no_grad():
            for weight, start in self._pairs:
                weight.lerp_(start, self._share)
            yield
            for (weight, _), own in zip(self._pairs, trained, strict=True):
                weight.copy_(own)
