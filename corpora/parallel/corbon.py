"""The data of the CORBON 2017 shared task (Grishina 2017): News Commentary text, and gold in German and Russian."""

import os
import re
import shutil
import zipfile
import zlib
from pathlib import Path

from corpora.errors import InputError
from corpora.parallel.bitext import Notify
from corpora.parallel.downloads import cached_folder, download

COMMIT = "d8640482180444c30963b5cadbedf619d432f1cc"
LARGEST_ARCHIVE = 4 << 30  # bytes, packed or unpacked
_ARCHIVE = f"https://github.com/yuliagrishina/CORBON-2017-Shared-Task/archive/{COMMIT}.zip"
_TARGET_LANGUAGES = ("de", "ru")
# No part of a path that fits can be `..`, so no member lands outside the folder.
_WANTED_MEMBER = re.compile(r"[^/]+/data/((?:raw/en-(?:de|ru)|gold)/(?:en|de|ru)/\w[\w.-]*)", re.ASCII)


def fetch_corbon(source_lang: str, target_lang: str, notify: Notify) -> tuple[Path, Path]:
    """The folder of parallel text, and the folder of gold."""
    if source_lang != "en" or target_lang not in _TARGET_LANGUAGES:
        raise InputError(f"CORBON has en-de and en-ru, not {source_lang}-{target_lang}. Choose another corpus.")
    url = os.environ.get("COREF_PROJECTION_CORBON_URL", _ARCHIVE)

    def fill(folder: Path) -> None:
        notify(f"Downloading {url}")
        archive = folder / "archive.zip"
        download(url, archive, LARGEST_ARCHIVE)
        try:
            _unpack(archive, folder)
        except (zipfile.BadZipFile, zlib.error, EOFError) as error:
            raise InputError(f"{url} is not a usable zip archive ({error}). Try again later.") from None
        archive.unlink()
        if not all(path.is_dir() for language in _TARGET_LANGUAGES for path in _folders(folder, language)):
            raise InputError(f"{url} lacks the shared task's data/raw or data/gold. Check the address.")

    return _folders(cached_folder(f"corbon-{COMMIT[:8]}", fill), target_lang)


def _folders(root: Path, language: str) -> tuple[Path, Path]:
    return root / "raw" / f"en-{language}", root / "gold" / language


def _unpack(path: Path, folder: Path) -> None:
    with zipfile.ZipFile(path) as archive:
        members = {match[1]: info for info in archive.infolist() if (match := _WANTED_MEMBER.fullmatch(info.filename))}
        if sum(info.file_size for info in members.values()) > LARGEST_ARCHIVE:
            raise zipfile.BadZipFile(f"it unpacks to more than {LARGEST_ARCHIVE >> 20:,} MiB")
        for name, info in members.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with archive.open(info) as packed, (folder / name).open("wb") as file:
                shutil.copyfileobj(packed, file)
