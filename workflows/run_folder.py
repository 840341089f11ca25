"""The folder of one language pair: who may write there, and which files are the run's own."""

import json
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from corpora import InputError, atomic_write
from workflows.cache import FORMAT_VERSION, Cache, file_digest, files_under

OUTPUTS = (
    *("projected.conllu", "source.conllu", "model", "model-seed*", "predictions"),
    *("scores.json", "timings.json", "report.html", "run.toml"),
)


@dataclass(frozen=True)
class RunFolder:
    """Its record lists the checksums of the files that a run wrote, and the key of the run that finished last."""

    path: Path
    cache: Cache
    config: Path | None = None  # run.toml, edited and handed back as --config, may be replaced

    @property
    def scratch(self) -> Path:
        return self.path / ".run" / "scratch"

    @property
    def _record_path(self) -> Path:
        return self.path / ".run" / "record.json"

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Holds the folder, with empty scratch space. The system frees the lock however the process ends."""
        self.scratch.parent.mkdir(parents=True, exist_ok=True)
        try:
            lock = FileLock(self.scratch.with_name("lock")).acquire(blocking=False)
        except Timeout:
            raise InputError(f"Another run is writing to {self.path}. Wait for it, or choose another --out.") from None
        with lock:
            shutil.rmtree(self.scratch, ignore_errors=True)
            self.scratch.mkdir(exist_ok=True)
            try:
                yield
            finally:
                shutil.rmtree(self.scratch, ignore_errors=True)

    def _record(self) -> tuple[str | None, dict[str, list[str]]]:
        try:
            record = json.loads(self._record_path.read_bytes())
            if record["format"] > FORMAT_VERSION:
                raise InputError(
                    f"{self.path} has format {record['format']}, and this version reads format {FORMAT_VERSION}. "
                    "Upgrade coref-projection, or choose another --out."
                )
            return record["finished"], record["files"]
        except (FileNotFoundError, ValueError, KeyError, TypeError):
            return None, {}

    def _write_record(self, finished: str | None, files: Mapping[str, list[str]]) -> None:
        with atomic_write(self._record_path) as file:
            json.dump({"format": FORMAT_VERSION, "finished": finished, "files": files}, file, indent=1)

    def _outputs(self) -> list[Path]:
        return [file for pattern in OUTPUTS for output in self.path.glob(pattern) for file in files_under(output)]

    def _is_own(self, name: str, files: Mapping[str, list[str]]) -> bool:
        path = self.path / name
        return path.is_file() and self.cache.checksum(path) in files.get(name, ())

    def refuse_foreign_files(self) -> None:
        """Stops the run where it would replace a file that someone else wrote or edited."""
        _, files = self._record()
        for path in self._outputs():
            is_config = self.config is not None and path.samefile(self.config)
            if not is_config and not self._is_own(path.relative_to(self.path).as_posix(), files):
                raise InputError(
                    f"{path} was not written by a run, or has changed since, so it is left alone. "
                    "Move or delete it, or choose another --out."
                )

    def has_finished(self, key: str) -> bool:
        finished, files = self._record()
        return finished == key and all(self._is_own(name, files) for name in files)

    def publish(self, outputs: Mapping[str, Path], key: str) -> None:
        """Copies the files of a finished run into place, and removes those that only an earlier run had."""
        self.refuse_foreign_files()
        _, earlier = self._record()
        files = {name: [file_digest(source)] for name, source in outputs.items()}
        # Until every file is in place, both its old and its new content are the run's own.
        self._write_record(None, earlier | {name: earlier.get(name, []) + files[name] for name in files})
        for name, source in outputs.items():
            if not self._is_own(name, files):
                with source.open("rb") as original, atomic_write(self.path / name, "wb") as copy:
                    shutil.copyfileobj(original, copy)
        for path in self._outputs():
            name = path.relative_to(self.path).as_posix()
            if name not in files and self._is_own(name, earlier):
                path.unlink()
                with suppress(OSError):
                    path.parent.rmdir()
        self._write_record(key, files)
