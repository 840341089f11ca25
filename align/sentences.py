"""Sentence alignment of documents that translate each other, but not line by line."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import transformers
from sentence_transformers import SentenceTransformer

from align.aligners import SENTENCE_ENCODER
from align.sentence_path import Side, best_path
from corpora import Alignment, Document, SentencePair, sentence_text
from encoders import available_devices, fastest_dtype, fetch_encoder


class SentenceAligner:
    def __init__(self, encoder: str | Path = SENTENCE_ENCODER, device: str | None = None) -> None:
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        self._model = SentenceTransformer(str(fetch_encoder(encoder)), device=device or str(available_devices()[0]))
        self._model.to(fastest_dtype(self._model.device))

    def align(self, source: Document, target: Document) -> Alignment:
        """Pairs without links that hold every sentence once, in order."""
        return self.align_texts(
            *([sentence_text(sentence) for sentence in side.sentences] for side in (source, target))
        )

    def align_texts(self, source: Sequence[str], target: Sequence[str]) -> Alignment:
        return best_path(self._side(source), self._side(target))

    def _side(self, texts: Sequence[str]) -> Side:
        lengths = np.array([len(text) for text in texts], np.float32)
        return Side(self._model.encode(list(texts)) * np.sqrt(lengths)[:, None], lengths)
