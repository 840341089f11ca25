"""Corpora from OPUS (Tiedemann 2012), in the XCES form, the only one that keeps documents."""

import os
import re
import socket
import zipfile
from pathlib import Path
from urllib.parse import urlsplit

from corpora.errors import InputError
from corpora.parallel.bitext import Notify
from corpora.parallel.downloads import TIMEOUT, cached_folder, download, reaching
from corpora.parallel.xces import read_xces

_NAME = re.compile(r"opus:(\w[\w.+-]*)(?:@(\w[\w.-]*))?", re.ASCII)


def fetch_opus(name: str, source_lang: str, target_lang: str, notify: Notify) -> Path:
    """The file of links for `opus:NAME` or `opus:NAME@RELEASE`, beside an archive for each language."""
    match = _NAME.fullmatch(name)
    if not match:
        raise InputError(f"'{name}' is not the name of an OPUS corpus. Write opus:TED2020 or opus:News-Commentary@v11.")
    corpus, release = match[1], match[2] or "latest"
    first, second = sorted((source_lang, target_lang))
    links = f"{first}-{second}.xml.gz"

    def fill(folder: Path) -> None:
        offered = _list_files(corpus, release, first, second, folder)
        wanted = (links, f"{first}.zip", f"{second}.zip")
        if not all(file in offered for file in wanted):
            raise InputError(
                f"OPUS has no corpus {corpus} (release {release}) for {first}-{second}. "
                f"`opus_get -s {first} -t {second} --list_corpora` lists those that it has; names are case-sensitive."
            )
        for file in wanted:
            notify(f"Downloading {offered[file]}")
            download(offered[file], folder / file)
            if file != links and not zipfile.is_zipfile(folder / file):
                raise InputError(f"{offered[file]} is not a zip archive. Try again later.")
        next(read_xces(folder / links, source_lang, target_lang), None)  # an error page must not stay in the cache

    return cached_folder(f"opus-{corpus}-{release}-{first}-{second}", fill) / links


def _list_files(corpus: str, release: str, first: str, second: str, folder: Path) -> dict[str, str]:
    """The address of each file, by its name. opustools asks; its own downloader would leave half a file behind."""
    from opustools import OpusGet

    query = OpusGet(first, second, corpus, release, preprocess="raw", download_dir=str(folder))
    address, _, parameters = query.url.partition("?")
    address = os.environ.get("COREF_PROJECTION_OPUS_API", address)
    usual_timeout = socket.getdefaulttimeout()
    socket.setdefaulttimeout(TIMEOUT)  # opustools takes no timeout
    try:
        with reaching(address):
            answer = query.get_response(f"{address}?{parameters}")
    finally:
        socket.setdefaulttimeout(usual_timeout)
    try:
        return {urlsplit(row["url"]).path.rpartition("/")[2]: row["url"] for row in answer["corpora"]}
    except (KeyError, TypeError, ValueError):
        raise InputError(f"{address} did not answer with a list of corpora. Try again later.") from None
