"""The layers that label words: mention spans and heads, zeros, and light syntax. All give logits."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from encoders.windows import Window
from resolvers.inventories import MAX_ZERO_OFFSET, MAX_ZERO_RELATIONS, RELATIONS, WORD_CLASSES, ZEROS_PER_WORD
from resolvers.layers import Pointer, WideLinear
from resolvers.tags import TAGS


class MentionScores(NamedTuple):
    tags: Tensor  # [word, tag]
    is_head: Tensor  # [word]
    starts: Tensor  # [head, word]: where the mention with this head starts
    ends: Tensor  # [head, word]


class ZeroScores(NamedTuple):
    exists: Tensor  # [word, slot]
    offsets: Tensor  # [word, slot, offset]; MAX_ZERO_OFFSET stands for just before the parent
    relations: Tensor  # [word, slot, relation]


class SyntaxScores(NamedTuple):
    classes: Tensor  # [word, class]
    relations: Tensor  # [word, relation]
    governors: Tensor  # [word, word]; a root points to itself


def same_segment(window: Window, device: torch.device) -> Tensor:  # [word, word]
    segment = torch.repeat_interleave(torch.tensor([len(words) for words in window.segments], device=device))
    return segment[:, None] == segment


class MentionDetector(nn.Module):
    """Sees mentions in two ways: as stack tags, and as head words that point to their boundaries."""

    def __init__(self, width: int, schemes: int, hidden: int = 512) -> None:
        super().__init__()
        self.input = WideLinear(width, hidden)
        self.schemes = nn.Parameter(torch.randn(schemes, hidden) * 0.5)
        self.tags = nn.Linear(hidden, len(TAGS))
        self.is_head = nn.Linear(hidden, 1)
        self.start = Pointer(hidden)
        self.end = Pointer(hidden)

    def forward(self, vectors: Tensor, window: Window, scheme: int) -> MentionScores:
        hidden = nn.functional.gelu(self.input(vectors) + self.schemes[scheme])
        allowed = same_segment(window, vectors.device)
        return MentionScores(
            self.tags(hidden),
            self.is_head(hidden)[:, 0],
            self.start(hidden, allowed.tril()),
            self.end(hidden, allowed.triu()),
        )


class ZeroDetector(nn.Module):
    """Two candidate empty nodes a word, each with existence, position and relation (Straka 2024)."""

    def __init__(self, width: int, schemes: int, hidden: int = 192) -> None:
        super().__init__()
        self.input = WideLinear(width, ZEROS_PER_WORD * hidden)
        self.schemes = nn.Parameter(torch.zeros(schemes, hidden))
        self.exists = nn.Linear(hidden, 1)
        self.offset = nn.Linear(hidden, 2 * MAX_ZERO_OFFSET + 1)
        self.relation = nn.Linear(hidden, MAX_ZERO_RELATIONS)
        nn.init.constant_(self.exists.bias, -4.0)  # few words govern a zero

    def forward(self, vectors: Tensor, scheme: int) -> ZeroScores:
        hidden = nn.functional.gelu(self.input(vectors).unflatten(1, (ZEROS_PER_WORD, -1)) + self.schemes[scheme])
        return ZeroScores(self.exists(hidden)[..., 0], self.offset(hidden), self.relation(hidden))


class SyntaxTagger(nn.Module):
    """Each word's class, governor and relation: what projection needs where there is no parser."""

    def __init__(self, width: int, hidden: int = 384) -> None:
        super().__init__()
        self.input = WideLinear(width, hidden)
        self.word_class = nn.Linear(hidden, len(WORD_CLASSES))
        self.relation = nn.Linear(hidden, len(RELATIONS))
        self.governor = Pointer(hidden)

    def forward(self, vectors: Tensor, window: Window) -> SyntaxScores:
        hidden = nn.functional.gelu(self.input(vectors))
        governors = self.governor(hidden, same_segment(window, vectors.device))
        return SyntaxScores(self.word_class(hidden), self.relation(hidden), governors)
