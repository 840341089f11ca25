"""A document as the model sees it: one run of words, numbered from 0."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple

from torch import Tensor

from corpora import Document
from corpora.annotation import Span, Zero
from encoders.windows import Window


class Place(NamedTuple):
    """A mention among a document's words. A zero sits on its parent word, in a slot counted from 1."""

    start: int
    end: int  # included
    head: int
    slot: int = 0

    @property
    def order(self) -> tuple[int, int, int]:
        return self.start, -self.end, self.slot


@dataclass(frozen=True, slots=True)
class Text:
    forms: list[str]
    sentences: list[range]
    sentence_of: list[int]
    voices: list[tuple[int, int]]  # each sentence's speaker and addressee, numbered from 1; 0 where not named

    @classmethod
    def of(cls, document: Document) -> "Text":
        ends = accumulate((len(sentence.words) for sentence in document.sentences), initial=0)
        sentences = [range(start, stop) for start, stop in pairwise(ends)]
        people: dict[str | None, int] = {None: 0}
        voices = [
            (
                people.setdefault(sentence.comment("speaker"), len(people)),
                people.setdefault(sentence.comment("addressee"), len(people)),
            )
            for sentence in document.sentences
        ]
        forms = [word.form for sentence in document.sentences for word in sentence.words]
        return cls(forms, sentences, [index for index, words in enumerate(sentences) for _ in words], voices)

    def place_of_span(self, span: Span) -> Place:
        first = self.sentences[span.sentence].start
        return Place(first + span.start, first + span.end, first + span.head)

    def span_of_place(self, place: Place) -> Span:
        sentence = self.sentence_of[place.head]
        first = self.sentences[sentence].start
        return Span(sentence, place.start - first, place.end - first, place.head - first)

    def places_of_zeros(self, zeros: Sequence[Zero]) -> dict[Zero, Place]:
        """Slots go to subjects first, so that a slot tends to keep one meaning."""
        places, used = {}, dict[int, int]()
        for zero in sorted(zeros, key=lambda zero: "subj" not in zero.relation):
            parent = self.sentences[zero.sentence].start + zero.parent
            used[parent] = used.get(parent, 0) + 1
            places[zero] = Place(parent, parent, parent, used[parent])
        return places


@dataclass(frozen=True, slots=True)
class Passage:
    """A window of a text, encoded. Tensors cover `window.encoded`."""

    text: Text
    window: Window
    vectors: Tensor  # [word, width], in context
    embeddings: Tensor  # [word, width], out of context

    @property
    def own_vectors(self) -> Tensor:
        """The vectors of `window.words`."""
        return self.vectors[self.window.words.start - self.window.encoded.start :]
