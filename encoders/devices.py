"""Choosing where, and in what precision, an encoder runs."""

import os

import torch

from corpora import InputError

_PRECISIONS = {"bf16": torch.bfloat16, "fp32": torch.float32}
_SIZE_STEP = 32


def available_devices() -> list[torch.device]:
    """Every GPU, or else the CPU."""
    return [torch.device("cuda", index) for index in range(torch.cuda.device_count())] or [torch.device("cpu")]


def reduced_precision(device: torch.device) -> torch.autocast:
    """A context in which matrices are multiplied in the fastest precision."""
    return torch.autocast(device.type, torch.bfloat16, enabled=fastest_dtype(device) == torch.bfloat16)


def rounded_size(size: int, device: torch.device) -> int:
    """A CPU compiles a bfloat16 kernel for each new shape, which costs more than padding a large input a little."""
    compiles = device.type == "cpu" and fastest_dtype(device) == torch.bfloat16
    return size + -size % _SIZE_STEP if compiles and size > 2 * _SIZE_STEP else size


def fastest_dtype(device: torch.device) -> torch.dtype:
    """bfloat16 where the hardware multiplies it natively, unless COREF_PRECISION says otherwise."""
    if chosen := os.environ.get("COREF_PRECISION"):
        if chosen.lower() not in _PRECISIONS:
            raise InputError(f"COREF_PRECISION is {chosen!r}. Set it to bf16 or fp32, or unset it.")
        return _PRECISIONS[chosen.lower()]
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = torch.cpu._is_avx512_bf16_supported()
    return torch.bfloat16 if native else torch.float32
