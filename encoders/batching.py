"""Encoding many sentences, each on its own, in batches of like length."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
import torch

from encoders.encoder import Encoder

BATCH_SUBWORDS = 1024
_LENGTH_STEP = 4
_LONGEST_WINDOW = 512


def encode_sentences(
    encoder: Encoder, sentences: Sequence[Sequence[int]], layers: Sequence[int], batch_subwords: int = BATCH_SUBWORDS
) -> list[np.ndarray]:
    """Vectors [layer, subword, width] for each sentence of subword ids, however long. Layer 0 is the embeddings.

    A sentence is padded to a length that depends on itself alone. Sums are then taken in the same order in any
    batch, which keeps the coarse rounding of bfloat16 from telling one batch from another.
    """
    longest = min(encoder.max_length or _LONGEST_WINDOW, _LONGEST_WINDOW)
    before = len(encoder.prefix)
    by_length = defaultdict(list)
    for index, subwords in enumerate(sentences):
        for seen, kept in sliding_windows(len(subwords), longest - before - 1):
            ids = [*encoder.prefix, *subwords[seen], encoder.separator]
            positions = slice(before + kept.start - seen.start, before + kept.stop - seen.start)
            by_length[min(len(ids) + -len(ids) % _LENGTH_STEP, longest)].append((ids, positions, index, kept))

    vectors = [np.empty((len(layers), len(subwords), encoder.width), np.float32) for subwords in sentences]
    for length, windows in by_length.items():
        rows = max(1, batch_subwords // length)
        for start in range(0, len(windows), rows):
            batch = windows[start : start + rows]
            states = _hidden_states(encoder, [ids for ids, *_ in batch], length, layers)
            for state, (_, positions, index, kept) in zip(states, batch, strict=True):
                vectors[index][:, kept] = state[:, positions]
    return vectors


def sliding_windows(length: int, size: int) -> Iterator[tuple[slice, slice]]:
    """Overlapping windows of at most `size`, each with its central part. Those parts cover `length` exactly once."""
    margin = size // 4
    done = 0
    while done < length:
        start = max(0, min(done - margin, length - size))
        stop = min(start + size, length)
        kept = slice(done, length if stop == length else stop - margin)
        yield slice(start, stop), kept
        done = kept.stop


@torch.inference_mode()
def _hidden_states(encoder: Encoder, inputs: list[list[int]], length: int, layers: Sequence[int]) -> np.ndarray:
    """[input, layer, length, width]"""
    padding = encoder.tokenizer.pad_token_id or 0
    ids = torch.tensor([row + [padding] * (length - len(row)) for row in inputs], device=encoder.device)
    real = torch.arange(length) < torch.tensor([len(row) for row in inputs])[:, None]
    states = encoder.model(input_ids=ids, attention_mask=real.to(encoder.device), output_hidden_states=True)
    return torch.stack([states.hidden_states[layer] for layer in layers], dim=1).float().cpu().numpy()
