"""Antecedent attention, and the memory that carries entities from one window to the next."""

from collections import Counter
from collections.abc import Sequence

import torch
from torch import Tensor, nn

from resolvers.features import PAIR_FEATURES, MentionTable, pair_features
from resolvers.inventories import ENTITY_TYPES, ZEROS_PER_WORD
from resolvers.layers import IMPOSSIBLE, WideLinear

RECENT_MENTIONS = 640
OLDER_ENTITIES = 256
_ATTENTION_HEADS = 8
_ATTENTION_WIDTH = 32
_PAIR_WIDTH = 32


class Linker(nn.Module):
    """Scores each earlier mention as an antecedent. A mention that links to itself starts an entity."""

    def __init__(self, width: int, schemes: int, dropout: float, hidden: int = 640) -> None:
        super().__init__()
        self.input = WideLinear(3 * width, hidden)
        self.schemes = nn.Parameter(torch.randn(schemes, hidden) * 0.3)
        self.slots = nn.Parameter(torch.zeros(1 + ZEROS_PER_WORD, hidden))
        self.zero_input = nn.Sequential(WideLinear(width, 192), nn.GELU(), WideLinear(192, hidden, bias=False))
        self.dropout = nn.Dropout(dropout)
        self.query = WideLinear(hidden, _ATTENTION_HEADS * _ATTENTION_WIDTH)
        self.key = WideLinear(hidden, _ATTENTION_HEADS * _ATTENTION_WIDTH)
        # A small network over each pair lets the kind of mention decide how much distance and spelling count.
        self.pair = nn.Linear(PAIR_FEATURES + _ATTENTION_HEADS, _PAIR_WIDTH)
        self.as_anaphor = nn.Linear(hidden, _PAIR_WIDTH)
        self.as_antecedent = nn.Linear(hidden, _PAIR_WIDTH)
        self.pair_score = nn.Linear(_PAIR_WIDTH, 1)
        self.feature_weights = nn.Linear(hidden, PAIR_FEATURES)
        self.entity_type = nn.Linear(hidden, len(ENTITY_TYPES))

    def forward(self, table: MentionTable, count: int, scheme: int) -> tuple[Tensor, Tensor]:
        """Logits for the last `count` mentions: of antecedents [anaphor, mention], and of types [anaphor, type]."""
        slots = table.positions[:, 3]
        hidden = self.input(table.vectors) + self.schemes[scheme] + self.slots[slots.clamp(max=ZEROS_PER_WORD)]
        if slots.any():
            hidden = hidden + (slots > 0)[:, None] * self.zero_input(table.vectors.chunk(3, dim=1)[2])
        hidden = self.dropout(nn.functional.gelu(hidden))
        anaphors = hidden[-count:]

        queries = self.query(anaphors).unflatten(1, (_ATTENTION_HEADS, -1))
        keys = self.key(hidden).unflatten(1, (_ATTENTION_HEADS, -1))
        attention = torch.einsum("ahw,mhw->amh", queries * (_ATTENTION_HEADS * _ATTENTION_WIDTH) ** -0.5, keys)
        features = pair_features(table, count)
        pairs = self.pair(torch.cat([features, attention], dim=-1))
        pairs = (pairs + self.as_anaphor(anaphors)[:, None] + self.as_antecedent(hidden)).relu()
        scores = (
            attention.sum(-1)
            + self.pair_score(pairs)[..., 0]
            + (features @ self.feature_weights(anaphors)[..., None])[..., 0]
        )
        later = torch.ones_like(scores, dtype=torch.bool).triu(len(table) - count + 1)
        return scores.masked_fill(later, IMPOSSIBLE), self.entity_type(anaphors)


def rows_to_remember(entities: Sequence[int]) -> list[int]:
    """The mentions that stay available as antecedents, given each one's entity. Their number is bounded.

    Beside the recent ones, these are the first mentions of the entities that are mentioned most, then most lately.
    """
    boundary = max(len(entities) - RECENT_MENTIONS, 0)
    sizes = Counter(entities)
    first_rows: dict[int, int] = {}
    for row, entity in enumerate(entities[:boundary]):
        first_rows.setdefault(entity, row)
    older = sorted(first_rows.values(), key=lambda row: (sizes[entities[row]], row))[-OLDER_ENTITIES:]
    return [*sorted(older), *range(boundary, len(entities))]
