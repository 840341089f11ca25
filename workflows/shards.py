"""Shards: the lists of documents that tasks work through. Results are cached by document, so size changes nothing."""

import json
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from workflows.intake import Entry

MAX_SHARDS = 128  # of one stage, which keeps the scheduler's memory flat
MIN_SHARD_SIZE = 2


@dataclass(frozen=True)
class Shard:
    """A stretch of a file of entries, so that the graph holds no list of documents."""

    path: Path
    offset: int
    size: int

    def __iter__(self) -> Iterator[Entry]:
        with self.path.open("rb") as file:
            file.seek(self.offset)
            for _ in range(self.size):
                yield Entry(*json.loads(file.readline()))


def write_shards(entries: Sequence[Entry], path: Path, size: int | None) -> list[Shard]:
    size = size or max(MIN_SHARD_SIZE, math.ceil(len(entries) / MAX_SHARDS))
    shards = []
    with path.open("wb") as file:
        for start in range(0, len(entries), size):
            part = entries[start : start + size]
            shards.append(Shard(path, file.tell(), len(part)))
            file.writelines(json.dumps(entry).encode() + b"\n" for entry in part)
    return shards
