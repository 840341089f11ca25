"""SimAlign (Jalili Sabet et al. 2020) as a selectable aligner: mutual best subwords at layer 8."""

import logging
from collections.abc import Sequence
from pathlib import Path

import simalign
import transformers

from align.aligners import Words
from corpora import Link
from encoders import available_devices, fetch_encoder

_LAYER = 8


class SimAligner:
    """SimAlign gives no scores, so every link has the score 1."""

    def __init__(self, encoder: str | Path) -> None:
        folder = fetch_encoder(encoder)
        logging.getLogger("simalign.simalign").setLevel(logging.WARNING)
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        config = transformers.AutoConfig.from_pretrained(folder, trust_remote_code=False)
        self._aligner = simalign.SentenceAligner(
            model=str(folder),
            matching_methods="a",
            device=str(available_devices()[0]),
            layer=min(_LAYER, config.num_hidden_layers),
        )
        self._tokenizer = self._aligner.embed_loader.tokenizer
        self._tokenizer.split_special_tokens = True
        self._room = min(self._tokenizer.model_max_length, config.max_position_embeddings) - 2

    def align(self, pairs: Sequence[tuple[Words, Words]]) -> list[tuple[Link, ...]]:
        return [tuple(self._links(list(source), list(target))) for source, target in pairs]

    def _links(self, source: list[str], target: list[str]) -> list[Link]:
        lengths = [sum(len(self._tokenizer.tokenize(word)) for word in side) for side in (source, target)]
        if not all(lengths):
            return []
        if max(lengths) <= self._room or max(len(source), len(target)) == 1:
            return [Link(int(i), int(j)) for i, j in self._aligner.get_word_aligns(source, target)["inter"]]
        # SimAlign would cut the sentences short, so it gets their first halves, then their second halves.
        i, j = len(source) // 2, len(target) // 2
        later = self._links(source[i:], target[j:])
        return self._links(source[:i], target[:j]) + [Link(link.source + i, link.target + j) for link in later]
