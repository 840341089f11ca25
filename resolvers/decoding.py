"""Running one model or several over a document, window by window, with their distributions averaged."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from corpora.annotation import Span, Zero
from encoders.windows import plan_windows
from resolvers.detection import MentionScores
from resolvers.features import MentionTable
from resolvers.inventories import MAX_ZERO_OFFSET
from resolvers.linking import rows_to_remember
from resolvers.model import Model
from resolvers.spans import find_mentions, mention_probabilities
from resolvers.text import Passage, Place, Text

CONTEXT_SHARE = 0.33  # of a window, spent on reading the end of the last one again
_GPU_BATCH = 16

T = TypeVar("T")


class Prediction(NamedTuple):
    place: Span | Zero
    probability: float
    entity: int | None = None  # None for a spare candidate
    link_probability: float = 0.0
    type_probabilities: Tensor | None = None  # [type]


@torch.no_grad()
def read_passages(models: Sequence[Model], text: Text, window_size: int) -> Iterator[tuple[Passage, ...]]:
    """Each window as each model encodes it. This is most of the work, and the same for every scheme."""
    subwords = [model.encoder.subwords(text.forms) for model in models]
    lengths = [max(map(len, versions)) for versions in zip(*subwords, strict=True)]
    windows = plan_windows(text.sentences, lengths, window_size, round(window_size * CONTEXT_SHARE))
    # One window already fills a CPU, and alone it needs no padding.
    batch_size = 1 if models[0].device.type == "cpu" else max(_GPU_BATCH * 512 // window_size, 1)
    for first in range(0, len(windows), batch_size):
        batch, encoded = windows[first : first + batch_size], []
        for model, pieces in zip(models, subwords, strict=True):
            encoded.append(model.read([(text, window, pieces) for window in batch]))
        yield from zip(*encoded, strict=True)


@dataclass(slots=True)
class Decoder:
    """Decodes one text's passages, in order. `given_zeros` are linked as they are; without them, it predicts zeros."""

    models: Sequence[Model]
    text: Text
    scheme: str
    given_zeros: dict[Place, Zero] | None = None
    spare_threshold: float = 1.0
    predictions: list[Prediction] = field(default_factory=list)
    syntax: list[tuple[int, int, int]] = field(default_factory=list)  # each word's class, relation and governor
    _memories: list[MentionTable] = field(default_factory=list)  # one for each model, with the same rows
    _places: list[Place] = field(default_factory=list)
    _entities: list[int] = field(default_factory=list)

    def _average(self, inputs: Sequence[T], distributions: Callable[[Model, T], Sequence[Tensor]]) -> list[Tensor]:
        members = []
        for model, given in zip(self.models, inputs, strict=True):
            members.append(distributions(model, given))
        return [torch.stack([tensor.cpu() for tensor in same]).mean(0) for same in zip(*members, strict=True)]

    @torch.no_grad()
    def tag_syntax(self, passages: Sequence[Passage]) -> None:
        window = passages[0].window
        classes, relations, governors = self._average(
            passages, lambda model, passage: [s.softmax(-1) for s in model.syntax(passage.own_vectors, window)]
        )
        best = torch.stack([classes.argmax(1), relations.argmax(1), governors.argmax(1) + window.words.start], dim=1)
        self.syntax += map(tuple, best.tolist())

    @torch.no_grad()
    def resolve(self, passages: Sequence[Passage]) -> None:
        window = passages[0].window
        probabilities = self._average(
            passages,
            lambda model, passage: mention_probabilities(
                model.mentions(passage.own_vectors, window, model.scheme_index(self.scheme))
            ),
        )
        candidates = find_mentions(MentionScores(*probabilities), window, self.spare_threshold)
        found = {c.place: Prediction(self.text.span_of_place(c.place), c.probability) for c in candidates}
        self.predictions += [found.pop(candidate.place) for candidate in candidates if candidate.is_spare]
        if self.models[0].config.schemes[self.scheme].zeros:
            found |= self._zeros(passages)
        if found:
            places = sorted(found, key=lambda place: place.order)
            self._link(passages, places, [found[place] for place in places])

    def _zeros(self, passages: Sequence[Passage]) -> dict[Place, Prediction]:
        window, config = passages[0].window, self.models[0].config
        if self.given_zeros is not None:
            return {at: Prediction(zero, 1.0) for at, zero in self.given_zeros.items() if at.head in window.words}

        def distributions(model: Model, passage: Passage) -> list[Tensor]:
            scores = model.zeros(passage.own_vectors, model.scheme_index(self.scheme))
            relations = scores.relations[..., : len(config.zero_relations)]
            return [scores.exists.sigmoid(), scores.offsets.softmax(-1), relations.softmax(-1)]

        exists, offsets, relations = self._average(passages, distributions)
        zeros, taken = {}, set()
        for word, slot in (exists >= config.schemes[self.scheme].zero_threshold).nonzero().tolist():
            index = window.words.start + word
            place = Place(index, index, index, slot + 1)
            sentence, parent, _, _ = self.text.span_of_place(place)
            after = parent + int(offsets[word, slot].argmax()) - MAX_ZERO_OFFSET
            relation = config.zero_relations[int(relations[word, slot].argmax())]
            if (word, relation) not in taken:
                taken.add((word, relation))
                zero = Zero(sentence, parent, relation, max(0, min(after, len(self.text.sentences[sentence]))))
                zeros[place] = Prediction(zero, float(exists[word, slot]))
        return zeros

    def _link(self, passages: Sequence[Passage], places: list[Place], unlinked: list[Prediction]) -> None:
        # Mentions in the repeated context are compared as this window sees them, but remembered as first seen.
        window = passages[0].window
        old = sum(place.start < window.encoded.start for place in self._places)
        seen = [MentionTable.of(passage, self._places[old:] + places) for passage in passages]
        memories = self._memories or [table[:0] for table in seen]

        def distributions(model: Model, table: MentionTable) -> list[Tensor]:
            return [scores.softmax(-1) for scores in model.linker(table, len(places), model.scheme_index(self.scheme))]

        tables = [memory[:old] + table for memory, table in zip(memories, seen, strict=True)]
        antecedents, types = self._average(tables, distributions)
        odds = self.models[0].config.schemes[self.scheme].new_entity_odds
        for row, type_probabilities, prediction in zip(antecedents.numpy(), types, unlinked, strict=True):
            entity, probability = _likeliest_entity(row, self._entities, len(self.predictions), odds)
            self._entities.append(entity)
            self.predictions.append(
                Prediction(prediction.place, prediction.probability, entity, probability, type_probabilities)
            )

        kept = rows_to_remember(self._entities)
        self._memories = [(memory + table[-len(places) :])[kept] for memory, table in zip(memories, seen, strict=True)]
        everyone = self._places + places
        self._places, self._entities = [everyone[row] for row in kept], [self._entities[row] for row in kept]


def _likeliest_entity(
    antecedents: NDArray[np.float32], entities: list[int], new: int, odds: float
) -> tuple[int, float]:
    """The entity whose mentions share the most probability; `new` where the link to itself, which is last, has it."""
    names, rows = np.unique([*entities, new], return_inverse=True)
    totals = np.bincount(rows, antecedents[: len(rows)])
    totals[rows[-1]] *= odds
    return int(names[totals.argmax()]), float(totals.max() / totals.sum())
