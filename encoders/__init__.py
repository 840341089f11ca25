"""Words to vectors: subwords, windows, batching, device and precision."""

from encoders.devices import available_devices, fastest_dtype
from encoders.encoder import Encoder
from encoders.hub import fetch_encoder, fetch_folder

__all__ = ["Encoder", "available_devices", "fastest_dtype", "fetch_encoder", "fetch_folder"]
