"""Downloads into the user's cache, whole or not at all."""

import os
import shutil
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http.client import HTTPException
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from corpora.errors import InputError

TIMEOUT = 60  # seconds of silence
LARGEST_DOWNLOAD = 64 << 30  # bytes: well above the English side of OpenSubtitles
_CACHE_VERSION = 1


def cached_folder(name: str, fill: Callable[[Path], None]) -> Path:
    """The cache's folder of this name. If it is missing, `fill` writes a scratch folder, which then takes its place."""
    cache = Path(os.environ.get("COREF_PROJECTION_CACHE") or user_cache_path("coref-projection"))
    folder = cache / f"corpora-v{_CACHE_VERSION}" / name
    if folder.is_dir():
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not folder.is_dir():
                scratch = folder.with_name(f".partial-{folder.name}")
                shutil.rmtree(scratch, ignore_errors=True)  # what a killed run left
                scratch.mkdir()
                try:
                    fill(scratch)
                    scratch.rename(folder)
                finally:
                    shutil.rmtree(scratch, ignore_errors=True)
    except OSError as error:
        raise InputError(
            f"{folder} cannot be written ({error}). Set COREF_PROJECTION_CACHE to another folder."
        ) from None
    return folder


@contextmanager
def reaching(url: str) -> Iterator[None]:
    """Turns a failed request into a plain message."""
    if not url.startswith(("https://", "http://")):
        raise InputError(f"{url} is not a web address, so it is not downloaded.")
    try:
        yield
    except (OSError, HTTPException, ValueError) as error:
        raise InputError(
            f"{url} could not be downloaded ({error}). Check the network and try again, or download the corpus "
            "elsewhere and give its path."
        ) from None


def download(url: str, path: Path, limit: int = LARGEST_DOWNLOAD) -> None:
    with reaching(url), urllib.request.urlopen(url, timeout=TIMEOUT) as response, path.open("wb") as file:
        announced = int(response.headers.get("Content-Length", 0))
        while max(announced, file.tell()) <= limit and (chunk := response.read(1 << 20)):
            file.write(chunk)
        if max(announced, file.tell()) > limit:
            raise InputError(f"{url} is larger than {limit >> 20:,} MiB. Download it yourself and give its path.")
        if file.tell() < announced:
            raise OSError(f"it broke off after {file.tell():,} of {announced:,} bytes")
