"""Results on disk, each under a hash of all that made it. A result that is damaged or half written counts as absent."""

import gzip
import hashlib
import json
import shutil
import time
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock

from corpora import atomic_write

FORMAT_VERSION = 1
CHECKSUMS = "checksums.json"
# A file this fresh could change again within one tick of its file system's clock.
SETTLED_SECONDS = 2


def digest(*parts: object) -> str:
    """A key for plain data. Sets count as sorted lists."""
    text = json.dumps([FORMAT_VERSION, *parts], sort_keys=True, default=sorted)
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def files_under(path: Path) -> list[Path]:
    """A file itself, or the files of a folder apart from hidden ones."""
    if not path.is_dir():
        return [path]
    inside = (file.relative_to(path) for file in path.rglob("*") if file.is_file())
    return sorted(path / file for file in inside if not any(part.startswith(".") for part in file.parts))


def folder_checksums(folder: Path) -> dict[str, str]:
    files = (file for file in files_under(folder) if file != folder / CHECKSUMS)
    return {file.relative_to(folder).as_posix(): file_digest(file) for file in files}


@dataclass(frozen=True)
class Cache:
    """Holds values (JSON, one file each) and folders. `shared` takes the kinds that serve several language pairs."""

    own: Path
    shared: Path
    read_only: bool = False

    def _path(self, kind: str, key: str) -> Path:
        root = self.shared if kind in ("source", "fingerprint") else self.own
        return root / kind / key[:2] / f"{key}.json.gz"

    def _read(self, kind: str, key: str) -> bytes | None:
        try:
            return gzip.decompress(self._path(kind, key).read_bytes()) or None
        except (FileNotFoundError, EOFError, gzip.BadGzipFile, zlib.error):
            return None

    def has(self, kind: str, key: str) -> bool:
        return self._read(kind, key) is not None

    def get(self, kind: str, key: str) -> Any:
        """The value, or None."""
        data = self._read(kind, key)
        return data and json.loads(data)

    def put(self, kind: str, key: str, value: object) -> None:
        if self.read_only:
            return
        path = self._path(kind, key)
        path.parent.mkdir(parents=True, exist_ok=True)
        with atomic_write(path, "wb") as file:
            file.write(gzip.compress(json.dumps(value).encode(), compresslevel=3, mtime=0))

    def folder(self, kind: str, key: str) -> Path:
        return self.own / kind / key

    def has_folder(self, kind: str, key: str) -> bool:
        folder = self.folder(kind, key)
        try:
            return json.loads((folder / CHECKSUMS).read_bytes()) == folder_checksums(folder)
        except (FileNotFoundError, ValueError):
            return False

    def ensure_folder(self, kind: str, key: str, fill: Callable[[Path], None]) -> Path:
        """The folder, filled first unless it is whole. Its checksums come last, and mark it as finished."""
        folder = self.folder(kind, key)
        folder.parent.mkdir(parents=True, exist_ok=True)
        # A worker that has lost its scheduler may still be writing when its successor starts.
        with FileLock(folder.with_suffix(".lock")):
            if not self.has_folder(kind, key):
                with suppress(FileNotFoundError):
                    shutil.rmtree(folder)
                folder.mkdir()
                fill(folder)
                (folder / CHECKSUMS).write_text(json.dumps(folder_checksums(folder)))
        return folder

    def checksum(self, path: Path) -> str:
        """A file's digest. That of a large file, such as an encoder's, is remembered until the file is touched."""
        status = path.stat()
        if status.st_size < 2**20:
            return file_digest(path)
        key = digest(str(path.resolve()), status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
        if not (checksum := self.get("fingerprint", key)):
            checksum = file_digest(path)
            if time.time() - status.st_ctime > SETTLED_SECONDS:
                self.put("fingerprint", key, checksum)
        return checksum

    def fingerprint(self, paths: Iterable[Path]) -> str:
        """A key for the names and contents of files and folders, wherever they lie."""
        return digest([(file.name, self.checksum(file)) for path in paths for file in files_under(path)])
