"""A round of training: a few documents whose windows are shuffled together, each document's in their order."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from torch import Tensor

from encoders.windows import Window, plan_windows
from resolvers.examples import Example, Examples
from resolvers.labels import Labels, syntax_labels
from resolvers.losses import Memory, coreference_loss, syntax_loss
from resolvers.model import Model
from resolvers.text import Passage, Text


@dataclass(frozen=True, slots=True)
class Lesson:
    """A text with all its annotations, and what each remembers of the windows so far."""

    text: Text
    subwords: list[list[int]]
    syntax: list[tuple[int, int, int]] | None
    annotations: list[tuple[Labels, Memory]]

    def loss(self, model: Model, passage: Passage) -> Tensor:
        losses = [coreference_loss(model, passage, labels, memory) for labels, memory in self.annotations]
        loss = sum(losses[1:], losses[0]) / len(losses)
        return loss + syntax_loss(model, passage, self.syntax) if self.syntax else loss


def plan_round(
    model: Model, examples: Examples, chosen: Sequence[Example], chance: random.Random
) -> list[tuple[Lesson, Window]]:
    lessons = [_lesson(model, examples, example) for example in chosen]
    size = min(model.config.window, model.encoder.max_length or model.config.window)
    plans = []
    for lesson in lessons:
        lengths = [len(pieces) for pieces in lesson.subwords]
        # A first window of chance length moves the later boundaries, so that every epoch sees other contexts.
        first_size = chance.randint(size // 2, size) if sum(lengths) > size else None
        plans.append(plan_windows(lesson.text.sentences, lengths, size, first_size=first_size))
    turns = [index for index, plan in enumerate(plans) for _ in plan]
    chance.shuffle(turns)
    windows = [iter(plan) for plan in plans]
    return [(lessons[index], next(windows[index])) for index in turns]


def _lesson(model: Model, examples: Examples, example: Example) -> Lesson:
    documents = list(examples.read(example))
    text = Text.of(documents[0][1])
    config = model.config
    # Singletons are filled in by a scheme that has them in its own corpus, or else has inherited them.
    teacher = next((survey.scheme for survey in examples.surveys if survey.has_singletons), None)
    annotations = []
    for survey, document in documents:
        completed = config.schemes[survey.scheme].singletons and not survey.has_singletons
        labels = Labels.of(document, text, survey.scheme, config, (teacher or survey.scheme) if completed else None)
        annotations.append((labels, Memory()))
    parsed = next((document for survey, document in documents if survey.has_trees), None)
    syntax = syntax_labels(parsed, text) if parsed else None
    return Lesson(text, model.encoder.subwords(text.forms), syntax, annotations)
