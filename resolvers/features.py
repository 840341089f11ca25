"""What the linker knows of each mention, and of each pair of mentions."""

import unicodedata
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import lru_cache

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import normalize

from resolvers.text import Passage, Place

PAIR_FEATURES = 21
_SPELLING_WIDTH = 512


@dataclass(frozen=True, slots=True)
class MentionTable:
    """One row a mention. It outlives its window, so that later mentions can link to it."""

    positions: Tensor  # [mention, 7]: the fields of Place, then sentence, speaker and addressee
    vectors: Tensor  # [mention, 3 * width]: the first, last and head word in context
    meanings: Tensor  # [mention, 2, width]: the head and the whole span out of context
    spellings: Tensor  # [mention, 2, _SPELLING_WIDTH]: their character trigrams

    @classmethod
    def of(cls, passage: Passage, places: Sequence[Place]) -> "MentionTable":
        text, words, device = passage.text, passage.window.encoded, passage.vectors.device
        rows = [(*place, sentence := text.sentence_of[place.head], *text.voices[sentence]) for place in places]
        positions = torch.tensor(rows, dtype=torch.long, device=device).view(-1, 7)
        local = positions[:, :3] - words.start
        word = torch.arange(len(words), device=device)
        members = torch.stack([word == local[:, 2:], (local[:, :1] <= word) & (word <= local[:, 1:2])], dim=1)
        spoken = (members & (positions[:, 3] == 0)[:, None, None]).float()  # [mention, 2, word]
        spellings = torch.from_numpy(np.stack([_spelling(text.forms[index]) for index in words])).to(device)
        meanings = normalize(spoken @ passage.embeddings, dim=-1)
        return cls(positions, passage.vectors[local].flatten(1), meanings, spoken @ spellings)

    def __len__(self) -> int:
        return len(self.positions)

    def __getitem__(self, rows: slice | list[int]) -> "MentionTable":
        return MentionTable(*(column[rows] for column in self._columns()))

    def __add__(self, later: "MentionTable") -> "MentionTable":
        return MentionTable(*map(torch.cat, zip(self._columns(), later._columns(), strict=True)))

    def detached(self) -> "MentionTable":
        return MentionTable(*(column.detach() for column in self._columns()))

    def _columns(self) -> list[Tensor]:
        return [getattr(self, field.name) for field in fields(self)]


@lru_cache(maxsize=8192)
def _spelling(form: str) -> NDArray[np.float32]:
    """Hashed character trigrams, of unit length. They match inflected forms that share no subword."""
    padded = f"<{unicodedata.normalize('NFC', form[:64]).casefold()}>"
    vector = np.zeros(_SPELLING_WIDTH, dtype=np.float32)
    for start in range(len(padded) - 2):
        code = zlib.crc32(padded[start : start + 3].encode())
        vector[code % _SPELLING_WIDTH] += 1 if code >> 31 else -1
    return vector / max(float(np.linalg.norm(vector)), 1.0)


@torch.no_grad()
def pair_features(table: MentionTable, count: int) -> Tensor:
    """[anaphor, mention, PAIR_FEATURES] for the last `count` mentions as anaphors."""
    start, end, head, _, sentence, speaker, addressee = table.positions.T
    own_start, own_end, own_head, _, own_sentence, own_speaker, own_addressee = table.positions[-count:].T[..., None]
    row = torch.arange(len(table), device=start.device)
    mentions_apart = (row[-count:, None] - row).clamp(min=0)
    sentences_apart = (own_sentence - sentence).clamp(min=0)
    voiced = (own_speaker > 0) & (speaker > 0)

    def similarity(mine: Tensor, theirs: Tensor) -> Tensor:
        return mine[-count:] @ theirs.T

    head_spelling, span_spelling = table.spellings.unbind(1)
    unit_span_spelling = normalize(span_spelling, dim=-1)
    heads_alike = similarity(head_spelling, head_spelling)
    spans_alike = similarity(unit_span_spelling, unit_span_spelling)
    features = [
        *(similarity(meaning, meaning) for meaning in table.meanings.unbind(1)),
        heads_alike,
        spans_alike,
        heads_alike > 0.98,
        spans_alike > 0.98,
        similarity(head_spelling, span_spelling).clamp(max=1),
        similarity(span_spelling, head_spelling).clamp(max=1),
        mentions_apart == 0,
        mentions_apart == 1,
        mentions_apart.clamp(max=400).log1p() / 3,
        (own_start - end).clamp(0, 1500).log1p() / 4,
        sentences_apart == 0,
        sentences_apart == 1,
        sentences_apart.clamp(max=80).log1p() / 2,
        (start <= own_start) & (own_end <= end),
        own_head == head,
        voiced & (own_speaker == speaker),
        voiced & (own_speaker != speaker),
        voiced & (own_addressee == speaker),
        voiced & (own_speaker == addressee),
    ]
    return torch.stack([feature.to(heads_alike.dtype) for feature in features], dim=-1)
