"""Words to vectors: subwords, windows, batching, device and precision."""

from typing import TYPE_CHECKING

from corpora.lazy import lazy_exports
from encoders.hub import fetch_encoder, fetch_folder

if TYPE_CHECKING:
    from encoders.devices import available_devices, fastest_dtype
    from encoders.encoder import Encoder

__getattr__ = lazy_exports(__name__, devices=["available_devices", "fastest_dtype"], encoder=["Encoder"])
__all__ = ["Encoder", "available_devices", "fastest_dtype", "fetch_encoder", "fetch_folder"]
