"""The whole network: an encoder with adapters, and the layers on top of it. Also its weights on disk."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save
from torch import Tensor, nn

from corpora import InputError, atomic_write
from encoders import Encoder
from encoders.windows import Window, encode_windows
from resolvers.detection import MentionDetector, SyntaxTagger, ZeroDetector
from resolvers.folder import CONFIG_FILE, WEIGHTS_FILE, ModelConfig, read_config
from resolvers.linking import Linker
from resolvers.text import Passage, Text

_ADAPTER_SCALE = 2
_LAYER_NUMBER = re.compile(r"\.(\d+)\.")


class Model(nn.Module):
    word_mean: Tensor
    word_deviation: Tensor

    def __init__(
        self, config: ModelConfig, device: torch.device, *, trainable: bool = False, dropout: float = 0.0
    ) -> None:
        super().__init__()
        self.config = config
        self.device = device
        trains_encoder = trainable and not config.adapter_rank
        self.encoder = Encoder(config.encoder, device=device, dtype=torch.float32 if trains_encoder else None)
        width, schemes = self.encoder.width, len(config.schemes)
        # A few of an encoder's dimensions dwarf the others, so word vectors are standardised.
        self.register_buffer("word_mean", torch.zeros(width))
        self.register_buffer("word_deviation", torch.ones(width))
        self.dropout = nn.Dropout(dropout)
        self.mentions = MentionDetector(width, schemes)
        self.zeros = ZeroDetector(width, schemes)
        self.syntax = SyntaxTagger(width)
        self.linker = Linker(width, schemes, dropout)
        if trains_encoder:
            self.encoder.requires_grad_(True)
        elif trainable:
            self._add_adapters()
        self.to(device).train(trainable)

    def train(self, mode: bool = True) -> "Model":
        super().train(mode)
        # Under adapters the encoder's own dropout costs more time than it is worth.
        self.encoder.train(mode and not self.config.adapter_rank)
        return self

    def scheme_index(self, name: str) -> int:
        return list(self.config.schemes).index(name)

    def read(
        self, windows: Sequence[tuple[Text, Window, Sequence[Sequence[int]]]], word_dropout: float = 0.0
    ) -> list[Passage]:
        """Encodes windows, each given with its text and that text's subwords, in one batch."""
        encoded = encode_windows(self.encoder, [(window, subwords) for _, window, subwords in windows], word_dropout)
        return [
            Passage(text, window, self.dropout((vectors - self.word_mean) / self.word_deviation), embeddings)
            for (text, window, _), (vectors, embeddings) in zip(windows, encoded, strict=True)
        ]

    def weights(self) -> dict[str, Tensor]:
        """Everything that the public encoder does not supply."""
        own = {name: value for name, value in self.state_dict().items() if not name.startswith("encoder.")}
        encoder = self.encoder.named_parameters(prefix="encoder")
        return own | {
            name: value.detach() for name, value in encoder if "lora_" in name or not self.config.adapter_rank
        }

    def set_weights(self, weights: Mapping[str, Tensor], origin: Path) -> None:
        """Takes what `weights` gave. A model without adapter layers adds their product to its encoder instead."""
        expected = {name: value.shape for name, value in self.weights().items()}
        merged = self._adapted_layers() if not any("lora_" in name for name in expected) else {}
        rank = self.config.adapter_rank
        for name, layer in merged.items():
            shapes = torch.Size([rank, layer.in_features]), torch.Size([layer.out_features, rank])
            expected |= zip(_adapter_names(name), shapes, strict=True)
        found = {name: value.shape for name, value in weights.items()}
        if unfit := sorted({name for name, _ in expected.items() ^ found.items()}):
            raise InputError(
                f"The weights in {origin} do not fit the model, at {unfit[0]}. "
                f"Use the {CONFIG_FILE} and the encoder that they were trained with."
            )
        self.load_state_dict(weights, strict=False)
        for name, layer in merged.items():
            down, up = (weights[key].float().to(self.device) for key in _adapter_names(name))
            layer.weight.data = torch.addmm(layer.weight.float(), up, down, alpha=_ADAPTER_SCALE).to(layer.weight.dtype)

    def save(self, folder: Path) -> None:
        # Half precision halves a model that is meant to be passed around; a whole encoder's weights may overflow it.
        dtype = torch.float16 if self.config.adapter_rank else torch.float32
        folder.mkdir(parents=True, exist_ok=True)
        write_tensors({name: value.to(dtype) for name, value in self.weights().items()}, folder / WEIGHTS_FILE)
        with atomic_write(folder / CONFIG_FILE) as file:
            file.write(self.config.model_dump_json(indent=2) + "\n")

    @classmethod
    def load(cls, folder: Path, device: torch.device) -> "Model":
        model = cls(read_config(folder), device)
        model.set_weights(read_tensors(folder / WEIGHTS_FILE), folder)
        return model

    def _adapted_layers(self) -> dict[str, nn.Linear]:
        """Every linear map of the encoder's upper layers."""
        lowest = self.encoder.model.config.num_hidden_layers - self.config.adapter_layers
        return {
            name: module
            for name, module in self.encoder.model.named_modules()
            if self.config.adapter_rank
            and isinstance(module, nn.Linear)
            and (number := _LAYER_NUMBER.search(name))
            and int(number[1]) >= lowest
        }

    def _add_adapters(self) -> None:
        from peft import LoraConfig, inject_adapter_in_model
        from peft.tuners.lora import LoraLayer

        rank = self.config.adapter_rank
        adapters = LoraConfig(r=rank, lora_alpha=rank * _ADAPTER_SCALE, target_modules=list(self._adapted_layers()))
        inject_adapter_in_model(adapters, self.encoder.model)
        for module in self.encoder.modules():
            if isinstance(module, LoraLayer):
                # Updates are too small for bfloat16 weights; autocast does the casting of inputs.
                module.lora_A.float()
                module.lora_B.float()
                module.cast_input_dtype_enabled = False


def _adapter_names(layer: str) -> tuple[str, str]:
    return f"encoder.model.{layer}.lora_A.default.weight", f"encoder.model.{layer}.lora_B.default.weight"


def write_tensors(tensors: Mapping[str, Tensor], path: Path, metadata: dict[str, str] | None = None) -> None:
    with atomic_write(path, "wb") as file:
        file.write(save({name: value.contiguous().cpu() for name, value in tensors.items()}, metadata))


def read_tensors(path: Path) -> dict[str, Tensor]:
    try:
        return load_file(path)
    except SafetensorError as error:
        raise InputError(f"{path} is damaged ({error}). Copy the model folder again.") from error
