"""The state of an unfinished training, in one safetensors file."""

import json
from dataclasses import asdict
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open

from resolvers.model import Model, read_tensors, write_tensors
from resolvers.settings import TrainingLog

_OPTIMIZER = "optimizer."


def save_checkpoint(
    path: Path, identity: str, model: Model, optimizer: torch.optim.Optimizer, log: TrainingLog
) -> None:
    state = {
        f"{_OPTIMIZER}{parameter}.{name}": value
        for parameter, values in optimizer.state_dict()["state"].items()
        for name, value in values.items()
    }
    write_tensors(model.weights() | state, path, {"identity": identity, "log": json.dumps(asdict(log))})


def restore_checkpoint(path: Path, identity: str, model: Model, optimizer: torch.optim.Optimizer) -> TrainingLog | None:
    """The log so far; None, with nothing changed, unless the file is a whole checkpoint of this very training."""
    try:
        with safe_open(path, "pt") as file:
            metadata = file.metadata() or {}
    except (FileNotFoundError, SafetensorError):
        return None
    if metadata.get("identity") != identity:
        return None
    tensors = read_tensors(path)
    state: dict[int, dict[str, torch.Tensor]] = {}
    for key in [key for key in tensors if key.startswith(_OPTIMIZER)]:
        _, parameter, name = key.split(".")
        state.setdefault(int(parameter), {})[name] = tensors.pop(key).clone()
    model.set_weights(tensors, path)
    optimizer.load_state_dict(optimizer.state_dict() | {"state": state})
    log = TrainingLog(**json.loads(metadata["log"]))
    log.losses = [(step, loss) for step, loss in log.losses]
    log.dev_scores = [(step, score) for step, score in log.dev_scores]
    return log
