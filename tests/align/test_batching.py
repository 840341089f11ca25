import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from encoders import Encoder
from encoders.batching import encode_sentences, sliding_windows


@given(st.integers(0, 300), st.integers(1, 60))
def test_windows_cover_everything_once_and_with_context(length, size):
    windows = list(sliding_windows(length, size))
    assert [index for _, kept in windows for index in range(length)[kept]] == list(range(length))
    for seen, kept in windows:
        assert seen.stop - seen.start <= size
        assert seen.start <= max(kept.start - size // 4, 0)
        assert seen.stop >= min(kept.stop + size // 4, length)


def test_batched_vectors_are_those_of_each_sentence_alone(tiny_encoder):
    import torch

    encoder = Encoder(tiny_encoder, dtype=torch.float32)
    sentences = [[10 + index % 50 for index in range(length)] for length in (3, 0, 17, 4, 300)]
    vectors = encode_sentences(encoder, sentences, layers=(0, 2))

    def alone(ids):
        whole = torch.tensor([[*encoder.prefix, *ids, encoder.separator]], device=encoder.device)
        states = encoder.model(whole, output_hidden_states=True).hidden_states
        return torch.stack(states)[[0, 2], 0, 1:-1].cpu().numpy()

    assert [each.shape for each in vectors] == [(2, len(ids), encoder.width) for ids in sentences]
    for index in (0, 2, 3):
        np.testing.assert_allclose(vectors[index], alone(sentences[index]), atol=1e-4)
    np.testing.assert_allclose(vectors[4][:, -20:], alone(sentences[4][-126:])[:, -20:], atol=1e-4)
