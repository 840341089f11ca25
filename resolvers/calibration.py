"""The threshold for zeros, set from the training labels so that it needs no gold."""

import random
from collections.abc import Iterator

import torch
from torch import Tensor

from resolvers.examples import Examples
from resolvers.lessons import plan_round
from resolvers.losses import zero_targets
from resolvers.model import Model

SAMPLE_WORDS = 12_000


def calibrate_zeros(model: Model, examples: Examples) -> None:
    schemes = dict(model.config.schemes)
    for name, scheme in schemes.items():
        if scheme.zeros:
            schemes[name] = scheme.model_copy(update={"zero_threshold": _matching_threshold(model, examples, name)})
    model.config = model.config.model_copy(update={"schemes": schemes})


@torch.no_grad()
def _matching_threshold(model: Model, examples: Examples, scheme: str) -> float:
    """The probability above which the model finds as many zeros as the labels have, where they are known."""
    probabilities, zeros, words = [], 0, 0
    for length, known, labelled in _windows(model, examples, scheme):
        probabilities.append(known)
        zeros += labelled
        words += length
        if words >= SAMPLE_WORDS and zeros:
            break
    ranked = [1.0, *torch.cat(probabilities).sort(descending=True).values.tolist(), 0.0]
    return (ranked[zeros] + ranked[zeros + 1]) / 2


def _windows(model: Model, examples: Examples, scheme: str) -> Iterator[tuple[int, Tensor, int]]:
    """For each window: its length, the model's probabilities where the labels are known, and its labelled zeros."""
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
            yield len(window.words), scores.exists.sigmoid()[targets.known], int(targets.exists.sum())
