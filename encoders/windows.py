"""Cutting running text into windows of whole sentences, and encoding their words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

import torch
from torch import Tensor

from encoders.devices import reduced_precision
from encoders.encoder import Encoder

_SPECIAL_SUBWORDS = 2  # the encoder's prefix, and the separator that closes a segment


@dataclass(frozen=True, slots=True)
class Window:
    """Segments (sentences, or pieces of an overlong one) as ranges of a document's words, encoded together."""

    context: tuple[range, ...]  # seen again, for the sake of the segments after them
    segments: tuple[range, ...]

    @property
    def words(self) -> range:
        """The words that this window is responsible for."""
        return range(self.segments[0].start, self.segments[-1].stop)

    @property
    def encoded(self) -> range:
        return range((self.context or self.segments)[0].start, self.segments[-1].stop)


def plan_windows(
    sentences: Sequence[range], lengths: Sequence[int], size: int, context: int = 0, first_size: int | None = None
) -> list[Window]:
    """Windows of at most `size` subwords, up to `context` of them repeated, for words of the given subword lengths."""
    segments = [segment for sentence in sentences for segment in _segments(sentence, lengths, size)]
    ends = [0, *accumulate(sum(lengths[word] for word in segment) + 1 for segment in segments)]
    windows: list[Window] = []
    start = 0
    while start < len(segments):
        room = (first_size if first_size and not windows else size) - 1
        first, stop = start, start + 1
        while first > 0 and ends[start] - ends[first - 1] <= context and ends[stop] - ends[first - 1] <= room:
            first -= 1
        while stop < len(segments) and ends[stop + 1] - ends[first] <= room:
            stop += 1
        # The last window has room to spare, which more context fills.
        while context and first > 0 and ends[stop] - ends[first - 1] <= room:
            first -= 1
        windows.append(Window(tuple(segments[first:start]), tuple(segments[start:stop])))
        start = stop
    return windows


def _segments(sentence: range, lengths: Sequence[int], size: int) -> Iterator[range]:
    start, used = sentence.start, 0
    for word in sentence:
        if used and used + lengths[word] > size - _SPECIAL_SUBWORDS:
            yield range(start, word)
            start, used = word, 0
        used += lengths[word]
    if used:
        yield range(start, sentence.stop)


def encode_windows(
    encoder: Encoder, windows: Sequence[tuple[Window, Sequence[Sequence[int]]]], mask_rate: float = 0.0
) -> list[tuple[Tensor, Tensor]]:
    """For each window, with its document's subwords: the words' vectors in context and out of it, [word, width].

    `mask_rate` hides that share of the words from the encoder, which regularises training at no cost.
    """
    inputs, layouts = [], []
    for window, subwords in windows:
        ids, positions, pieces = list(encoder.prefix), list[int](), list[int]()
        hidden = (torch.rand(len(window.encoded)) < mask_rate).tolist() if mask_rate else None
        for segment in window.context + window.segments:
            for word in segment:
                own = subwords[word]
                positions += range(len(ids), len(ids) + len(own))
                pieces += own
                ids += [encoder.mask] * len(own) if hidden and hidden[word - window.encoded.start] else own
            ids.append(encoder.separator)
        inputs.append(ids)
        counts = [len(subwords[word]) for word in window.encoded]
        layouts.append([torch.tensor(values, device=encoder.device) for values in (positions, pieces, counts)])
    embed = encoder.model.get_input_embeddings()
    with reduced_precision(encoder.device):
        outputs = encoder(inputs)
    return [
        (_mean_by_word(vectors[positions], counts), _mean_by_word(embed(pieces).detach(), counts))
        for vectors, (positions, pieces, counts) in zip(outputs, layouts, strict=True)
    ]


def _mean_by_word(vectors: Tensor, counts: Tensor) -> Tensor:  # [subword, width], [word] -> [word, width]
    sums = torch.zeros(len(counts), vectors.shape[1], device=vectors.device)
    return sums.index_add(0, torch.repeat_interleave(counts), vectors.float()) / counts[:, None]
