"""A pretrained transformer of the BERT, XLM-R or T5 family that turns subwords into vectors."""

import unicodedata
from collections.abc import Sequence
from pathlib import Path

import torch
import transformers
from torch import Tensor, nn
from torch.nn.attention import SDPBackend, sdpa_kernel

from corpora import InputError
from encoders.devices import available_devices, fastest_dtype, rounded_size
from encoders.hub import fetch_encoder

MAX_SUBWORDS_PER_WORD = 32  # bounds URLs and the like, so that any word fits a window
_WORD_START = "▁"
# All but cuDNN's, which is compiled anew for each length of input.
_ATTENTION_KERNELS = [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]


class Encoder(nn.Module):
    """`layers` keeps only the lowest layers. `dtype` is that of the weights; the default is the fastest."""

    def __init__(
        self,
        name: str | Path,
        layers: int | None = None,
        device: torch.device | str | None = None,
        dtype: torch.dtype | None = None,
    ) -> None:
        super().__init__()
        self.device = torch.device(device) if device else available_devices()[0]
        folder = fetch_encoder(name)
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        self.tokenizer = transformers.AutoTokenizer.from_pretrained(
            folder, split_special_tokens=True, trust_remote_code=False
        )
        self.model = _load_model(folder, layers, self.device, dtype or fastest_dtype(self.device))
        self.width: int = self.model.config.hidden_size
        self.separator: int = _first_given(self.tokenizer.sep_token_id, self.tokenizer.eos_token_id)
        self.unknown: int = _first_given(self.tokenizer.unk_token_id, self.separator)
        self.mask: int = _first_given(self.tokenizer.mask_token_id, self.unknown)
        self.prefix: list[int] = [] if self.tokenizer.cls_token_id is None else [self.tokenizer.cls_token_id]
        # SentencePiece puts a bare word start before punctuation, which running text does not have, and it finds its
        # special tokens in words that merely spell them.
        bare_word_start = self.tokenizer.backend_tokenizer.token_to_id(_WORD_START)
        self._unwanted = {bare_word_start, *self.tokenizer.all_special_ids} - {self.unknown}

    @property
    def max_length(self) -> int | None:
        """The longest input in subwords, special ones included. None with relative positions, which set no limit."""
        positions = getattr(self.model.config, "max_position_embeddings", None)
        # XLM-R counts its positions from just past the padding id.
        reserved = getattr(getattr(self.model, "embeddings", None), "padding_idx", -1) + 1
        return positions and positions - reserved

    def subwords(self, words: Sequence[str]) -> list[list[int]]:
        """Each word's subword ids, at least one, so that indices hold whatever the word is."""
        distinct = list(dict.fromkeys(words))
        if not distinct:
            return []
        normal = [[unicodedata.normalize("NFC", word)] for word in distinct]
        encoded = self.tokenizer(
            normal, is_split_into_words=True, add_special_tokens=False, return_attention_mask=False
        )["input_ids"]
        known = {
            word: [piece for piece in pieces if piece not in self._unwanted][:MAX_SUBWORDS_PER_WORD] or [self.unknown]
            for word, pieces in zip(distinct, encoded, strict=True)
        }
        return [known[word] for word in words]

    def forward(self, inputs: Sequence[Sequence[int]]) -> Tensor:
        """Vectors [input, subword, width] for inputs that hold their own `prefix` and closing `separator`."""
        lengths = [len(row) for row in inputs]
        longest = max(lengths)
        size = max(longest, min(rounded_size(longest, self.device), self.max_length or 2 * longest))
        padding = [self.tokenizer.pad_token_id or 0] * size
        ids = torch.tensor([[*row, *padding[len(row) :]] for row in inputs], device=self.device)
        real = torch.arange(size) < torch.tensor(lengths)[:, None]
        mask = None if real.all() else real.to(self.device)
        with sdpa_kernel(_ATTENTION_KERNELS):
            return self.model(input_ids=ids, attention_mask=mask).last_hidden_state[:, :longest]


def _load_model(
    folder: Path, layers: int | None, device: torch.device, dtype: torch.dtype
) -> "transformers.PreTrainedModel":
    config = transformers.AutoConfig.from_pretrained(folder, trust_remote_code=False)
    if type(config) not in transformers.MODEL_FOR_TEXT_ENCODING_MAPPING:
        raise InputError(f"{folder} is a {config.model_type} model. Give an encoder of the BERT, XLM-R or T5 family.")
    config.num_hidden_layers = min(layers or config.num_hidden_layers, config.num_hidden_layers)
    # The CPU's fused attention kernel does not use the bfloat16 units; plain matrix products do.
    attention = "eager" if device.type == "cpu" and dtype == torch.bfloat16 else None
    model, loading = transformers.AutoModelForTextEncoding.from_pretrained(
        folder,
        config=config,
        dtype=dtype,
        attn_implementation=attention,
        use_safetensors=True,
        trust_remote_code=False,
        ignore_mismatched_sizes=True,
        output_loading_info=True,
    )
    unfit = [key for key in loading["missing_keys"] if "pooler" not in key] + list(loading["mismatched_keys"])
    if unfit:
        raise InputError(f"The weights in {folder} do not fit its config.json, at {unfit[0]}. Fetch the model again.")
    model.pooler = None
    return model.to(device).eval().requires_grad_(False)


def _first_given(*ids: int | None) -> int:
    return next(id for id in ids if id is not None)
