"""The threshold for zeros, set from the training labels so that it needs no gold."""

import random
from collections.abc import Iterator
from itertools import accumulate

import torch
from torch import Tensor

from resolvers.examples import Examples
from resolvers.lessons import plan_round
from resolvers.losses import zero_targets
from resolvers.model import Model

SAMPLE_WORDS = 12_000
LEAST_PRECISION = 0.5


def calibrate_zeros(model: Model, examples: Examples) -> None:
    schemes = dict(model.config.schemes)
    for name, scheme in schemes.items():
        if scheme.zeros:
            schemes[name] = scheme.model_copy(update={"zero_threshold": _matching_threshold(model, examples, name)})
    model.config = model.config.model_copy(update={"schemes": schemes})


@torch.no_grad()
def _matching_threshold(model: Model, examples: Examples, scheme: str) -> float:
    """The probability above which the model finds as many zeros as the labels have, where they are known.

    A model that has hardly learnt them finds only as many as it gets mostly right.
    """
    parts, words = list[tuple[float, bool]](), 0
    for length, probabilities, labelled in _windows(model, examples, scheme):
        parts += zip(probabilities.tolist(), labelled.tolist(), strict=True)
        if (words := words + length) >= SAMPLE_WORDS and labelled.any():
            break
    ranked, are_zeros = zip((1.0, False), *sorted(parts, reverse=True), (0.0, False), strict=True)
    hits = list(accumulate(are_zeros))
    count = max(count for count in range(hits[-1] + 1) if hits[count] >= LEAST_PRECISION * count)
    return (ranked[count] + ranked[count + 1]) / 2


def _windows(model: Model, examples: Examples, scheme: str) -> Iterator[tuple[int, Tensor, Tensor]]:
    """For each window: its length and, where the labels are known, the model's probabilities and the labels."""
    chance = random.Random(0)
    texts = [
        example
        for survey in examples.surveys
        for example in survey.examples
        if any(examples.surveys[corpus].scheme == scheme for corpus, _ in example.annotations)
    ]
    for example in chance.sample(texts, len(texts)):
        for lesson, window in plan_round(model, examples, [example], chance):
            labels = next(labels for labels, _ in lesson.annotations if labels.scheme == scheme)
            [passage] = model.read([(lesson.text, window, lesson.subwords)])
            targets = zero_targets(labels, window.words, model.device)
            scores = model.zeros(passage.vectors, model.scheme_index(scheme))
            yield len(window.words), scores.exists.sigmoid()[targets.known], targets.exists[targets.known]
