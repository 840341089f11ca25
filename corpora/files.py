"""Reading lines from files, compressed or not, and writing files whole or not at all."""

import io
import lzma
import os
import unicodedata
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, Literal

from xopen import xopen

from corpora.errors import InputError

COMPRESSION_SUFFIXES = (".gz", ".xz", ".bz2")


def plain_name(path: str | Path) -> Path:
    """The file's name without its suffix of compression: `a.conllu` for `data/a.conllu.xz`."""
    path = Path(path)
    return Path(path.stem if path.suffix.lower() in COMPRESSION_SUFFIXES else path.name)


def split_lines(text: str) -> Iterator[str]:
    """The lines of a string, as `read_lines` would give them from a file."""
    for line in io.StringIO(text.removeprefix("\ufeff"), newline=None):
        yield _clean(line)


def _clean(line: str) -> str:
    return unicodedata.normalize("NFC", line.removesuffix("\n"))


def read_lines(path: str | Path) -> Iterator[str]:
    """The lines of a UTF-8 file in NFC, without their ends. Only LF, CRLF and CR end a line."""
    count = 0
    try:
        with xopen(path, "rt", encoding="utf-8-sig", threads=0) as file:
            for line in file:
                count += 1
                yield _clean(line)
    except UnicodeDecodeError as error:
        number = count + 1 + error.object.count(b"\n", 0, error.start)
        raise InputError(f"{path}:{number}: this is not UTF-8 text. Save the file as UTF-8.") from None
    except FileNotFoundError:
        raise InputError(f"{path}: no such file. Check the path.") from None
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        raise InputError(f"{path}: cannot be read ({error}). Check that it is a whole, readable file.") from None


@contextmanager
def atomic_path(path: str | Path) -> Iterator[Path]:
    """A scratch path with the same suffix, which takes the place of `path` if the block succeeds."""
    path = Path(path)
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name a file to write.")
    if path.exists() and not path.is_file():  # a pipe or a device, such as /dev/stdout, must not be replaced
        yield path
        return
    target = path.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    scratch = target.with_name(f".partial-{os.urandom(6).hex()}{path.suffix}")
    try:
        yield scratch
        scratch.replace(target)
    finally:
        scratch.unlink(missing_ok=True)


@contextmanager
def atomic_write(path: str | Path, mode: Literal["w", "wb"] = "w") -> Iterator[IO[Any]]:
    """An open file that appears at `path` only if the block succeeds. Text is compressed as the suffix says."""
    with (
        atomic_path(path) as scratch,
        scratch.open("wb") if mode == "wb" else xopen(scratch, "wt", encoding="utf-8", newline="\n", threads=0) as file,
    ):
        yield file


def sample_corpus() -> Path:
    """The folder of the bundled sample."""
    return Path(__file__).parent / "sample"
