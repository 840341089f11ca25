"""Building blocks of the layers above the encoder."""

import torch
from torch import Tensor, nn

from encoders.devices import reduced_precision, rounded_size

IMPOSSIBLE = -1e4
_POINTER_WIDTH = 64
_POINTER_REACH = 16  # distances beyond this share one bias


class WideLinear(nn.Linear):
    """A linear map that is large enough to gain from reduced precision. The small ones stay in float32."""

    def forward(self, input: Tensor) -> Tensor:  # [row, in] -> [row, out]
        rows = len(input)
        padded = nn.functional.pad(input, (0, 0, 0, rounded_size(rows, input.device) - rows))
        with reduced_precision(input.device):
            return super().forward(padded)[:rows].float()


class Pointer(nn.Module):
    """Scores, from each word, the words that it is allowed to point to."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.query = nn.Linear(width, _POINTER_WIDTH)
        self.key = nn.Linear(width, _POINTER_WIDTH)
        self.distance = nn.Linear(width, 2 * _POINTER_REACH + 1)

    def forward(self, hidden: Tensor, allowed: Tensor) -> Tensor:  # [word, width], [word, word] -> [word, word]
        words = torch.arange(len(hidden), device=hidden.device)
        distances = (words - words[:, None]).clamp(-_POINTER_REACH, _POINTER_REACH) + _POINTER_REACH
        content = self.query(hidden) @ self.key(hidden).T * _POINTER_WIDTH**-0.5
        return (content + self.distance(hidden).gather(1, distances)).masked_fill(~allowed, IMPOSSIBLE)
