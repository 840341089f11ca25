"""Sentence alignment of documents that translate each other, but not line by line.

Sentence vectors give the path. The subwords that neighbouring sentences share then settle where its pairs end.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
import torch
import transformers
from sentence_transformers import SentenceTransformer
from sentence_transformers.util import batch_to_device

from align.aligners import SENTENCE_ENCODER
from align.link_model import mutual_choice
from align.sentence_path import SharedWords, Side, best_path, refined_path
from corpora import Alignment, Document, sentence_text
from encoders import available_devices, fastest_dtype, fetch_encoder

_BATCH_SIZE = 16
_PAIRS_AT_ONCE = 4
_NEIGHBOURS = 3  # pairs on either side, whose subwords compete
_MOST_SUBWORDS = 256  # of one sentence, in that competition: its start and its end


class SentenceAligner:
    def __init__(self, encoder: str | Path = SENTENCE_ENCODER, device: str | None = None) -> None:
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        place = torch.device(device) if device else available_devices()[0]
        # Another program may have cached LaBSE without the layers that make its sentence vectors.
        top_layers = ["modules.json", "2_Dense/model.safetensors"] if encoder == SENTENCE_ENCODER else []
        self._model = SentenceTransformer(
            str(fetch_encoder(encoder, *top_layers)),
            device=str(place),
            model_kwargs={"use_safetensors": True},
            config_kwargs={"output_hidden_states": True},
        )
        self._model.to(fastest_dtype(place)).eval()

    def align(self, source: Document, target: Document) -> Alignment:
        """Pairs without links that hold every sentence once, in order."""
        return self.align_texts(*(list(map(sentence_text, side.sentences)) for side in (source, target)))

    def align_texts(self, source: Sequence[str], target: Sequence[str]) -> Alignment:
        """As `align`, for sentences as strings."""
        source_side, source_subwords = self._encode(source)
        target_side, target_subwords = self._encode(target)
        path = best_path(source_side, target_side)
        return refined_path(source_side, target_side, path, _shared_words(path, source_subwords, target_subwords))

    def _encode(self, texts: Sequence[str]) -> tuple[Side, list[np.ndarray]]:
        """The sentences' vectors, and those of each one's subwords, from the same pass."""
        width = self._model.get_embedding_dimension()
        vectors = np.zeros((len(texts), width), np.float32)
        subwords: list[list[np.ndarray]] = [[] for _ in texts]
        pieces = [(index, piece) for index, text in enumerate(texts) for piece in self._pieces(text)]
        pieces.sort(key=lambda entry: len(entry[1]))
        for start in range(0, len(pieces), _BATCH_SIZE):
            batch = pieces[start : start + _BATCH_SIZE]
            for (index, piece), (vector, inner) in zip(batch, self._embed([piece for _, piece in batch]), strict=True):
                vectors[index] += vector * np.sqrt(len(piece))
                subwords[index].append(inner)
        lengths = np.array([len(text) for text in texts], np.float32)
        return Side(vectors, lengths), [np.concatenate(parts) for parts in subwords]

    @torch.inference_mode()
    def _embed(self, texts: list[str]) -> list[tuple[np.ndarray, np.ndarray]]:
        """Each text's unit vector, and its subwords' vectors from the middle layer, where translations match best."""
        output = self._model(batch_to_device(self._model.preprocess(texts), self._model.device))
        vectors = torch.nn.functional.normalize(output["sentence_embedding"].float()).cpu().numpy()
        layers = output["all_layer_embeddings"]
        middle = layers[len(layers) // 2].half().cpu().numpy()
        real = output["attention_mask"].bool().cpu().numpy()
        return [(vector, inner[mask][1:-1]) for vector, inner, mask in zip(vectors, middle, real, strict=True)]

    def _pieces(self, text: str) -> Iterator[str]:
        """The text in stretches that the model takes whole, since it would cut a longer one short."""
        encoded = self._model.tokenizer(text, add_special_tokens=False, return_offsets_mapping=True, verbose=False)
        room = self._model.max_seq_length * 9 // 10
        cuts = [start for start, _ in encoded["offset_mapping"][room::room]]
        return (text[start:stop] for start, stop in pairwise([0, *cuts, len(text)]))


def _shared_words(path: Alignment, source: list[np.ndarray], target: list[np.ndarray]) -> SharedWords:
    """For each two sentences near the path, roughly the share of their subwords that choose each other."""
    shared: SharedWords = []
    for start in range(0, len(path), _PAIRS_AT_ONCE):
        own = [index for pair in path[start : start + _PAIRS_AT_ONCE] for index in pair.source]
        near = path[max(start - _NEIGHBOURS, 0) : start + _PAIRS_AT_ONCE + _NEIGHBOURS]
        rows = [index for pair in near for index in pair.source]
        columns = [index for pair in near for index in pair.target]
        if not (own and columns):
            shared += [(0, np.zeros(0))] * len(own)
            continue
        row_vectors, row_weights = _stacked([source[index] for index in rows])
        column_vectors, column_weights = _stacked([target[index] for index in columns])
        totals = row_weights @ mutual_choice(row_vectors, column_vectors) @ column_weights.T
        shared += [(columns[0], totals[index - rows[0]]) for index in own]
    return shared


def _stacked(sentences: list[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """All their subwords [subwords, width], and weights [sentences, subwords] that sum over each sentence."""
    half = _MOST_SUBWORDS // 2
    kept = [np.delete(vectors, slice(half, -half), axis=0) for vectors in sentences]
    counts = np.array([len(vectors) for vectors in kept])
    weights = np.diag(1 / np.sqrt(np.maximum(counts, 1))).repeat(counts, axis=1)
    return np.concatenate(kept, dtype=np.float32), weights.astype(np.float32)
