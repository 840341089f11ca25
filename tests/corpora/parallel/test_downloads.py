import gzip
import io
import json
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest

from corpora import InputError
from corpora.parallel import corbon, fetch_corpus

LINKS = b"<cesAlign><linkGrp fromDoc='de/x.xml.gz' toDoc='en/x.xml.gz'><link xtargets='1;1'/></linkGrp></cesAlign>"
CORBON = {
    f"Task-d86/data/{name}": text
    for language in ("de", "ru")
    for name, text in {
        f"raw/en-{language}/en/en_1.txt": "A bear .",
        f"raw/en-{language}/{language}/{language}_1.txt": "Ein Bär .",
        f"gold/{language}/001_{language}.conll": "gold",
    }.items()
}


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        path = urlsplit(self.path).path
        if path not in self.server.files:
            self.send_error(404)
            return
        content = self.server.files[path]
        self.send_response(200)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content[:20] if path == self.server.broken else content)

    def log_message(self, *arguments):
        pass


@pytest.fixture(autouse=True)
def server(tmp_path, monkeypatch):
    """Stands in for both services, on loopback."""
    server = HTTPServer(("127.0.0.1", 0), Handler)
    address = f"http://127.0.0.1:{server.server_port}"
    opus = {
        "/xml/de-en.xml.gz": gzip.compress(LINKS),
        "/raw/en.zip": zipped({"Books/raw/en/x.xml": "<text><s id='1'>A bear.</s></text>"}),
        "/raw/de.zip": zipped({"Books/raw/de/x.xml": "<text><s id='1'>Ein Bär.</s></text>"}),
    }
    listing = json.dumps({"corpora": [{"url": address + path, "size": ""} for path in opus]})
    server.files = opus | {"/api": listing.encode(), "/corbon.zip": zipped(CORBON)}
    server.requests, server.broken = [], None
    monkeypatch.setenv("COREF_PROJECTION_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("COREF_PROJECTION_OPUS_API", f"{address}/api")
    monkeypatch.setenv("COREF_PROJECTION_CORBON_URL", f"{address}/corbon.zip")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()


def stored_files(folder):
    return [path for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock"]


def test_opus_is_downloaded_once(server, texts, capsys):
    assert texts("opus:Books@v1") == texts("opus:Books@v1") == {"x": (["A bear."], ["Ein Bär."])}
    assert len(server.requests) == 4
    query = {key: value for key, [value] in parse_qs(urlsplit(server.requests[0]).query).items()}
    assert query == {"corpus": "Books", "version": "v1", "source": "de", "target": "en", "preprocessing": "raw"}
    assert capsys.readouterr().out == ""


def test_corbon_is_downloaded_once_for_both_languages_and_brings_its_gold(server, texts):
    assert texts("corbon") == {"1": (["A bear ."], ["Ein Bär ."])}
    _, [gold] = fetch_corpus("corbon", "en", "ru")
    assert [path.name for path in gold.iterdir()] == ["001_ru.conll"]
    assert len(server.requests) == 1


@pytest.mark.parametrize(("name", "path"), [("opus:Books", "/raw/en.zip"), ("corbon", "/corbon.zip")])
def test_a_broken_download_leaves_nothing_and_the_next_one_succeeds(server, texts, tmp_path, name, path):
    server.broken = path
    with pytest.raises(InputError, match="broke off"):
        fetch_corpus(name, "en", "de")
    assert stored_files(tmp_path) == []
    server.broken = None
    assert len(texts(name)) == 1


@pytest.mark.parametrize(
    ("name", "path", "content", "message"),
    [
        ("opus:Books", "/api", b'{"corpora": []}', "OPUS has no corpus Books"),
        ("opus:Books", "/api", b"[]", "list of corpora"),
        ("opus:Books", "/api", b"<html>", "could not be downloaded"),
        ("opus:Books", "/raw/de.zip", None, "404"),
        ("opus:Books", "/raw/de.zip", b"<html>", "not a zip"),
        ("opus:Books", "/xml/de-en.xml.gz", b"<html>", "cannot be read"),
        ("corbon", "/corbon.zip", b"<html>", "not a usable zip"),
        ("corbon", "/corbon.zip", zipped({"README": ""}), "lacks"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_answer_is_not_cached(server, tmp_path, name, path, content, message):
    del server.files[path]
    if content:
        server.files[path] = content
    with pytest.raises(InputError, match=message):
        fetch_corpus(name, "en", "de")
    assert stored_files(tmp_path) == []


def test_a_listing_cannot_point_at_local_files(server, write):
    rows = [{"url": write(name, "private").as_uri()} for name in ("de-en.xml.gz", "de.zip", "en.zip")]
    server.files["/api"] = json.dumps({"corpora": rows}).encode()
    with pytest.raises(InputError, match="not a web address"):
        fetch_corpus("opus:Books", "en", "de")


def test_an_archive_cannot_write_outside_its_folder(server, tmp_path):
    escapes = ["Task-d86/data/gold/de/../../../../stray", "../stray", "Task-d86/data/gold/de/..", f"{tmp_path}/stray"]
    server.files["/corbon.zip"] = zipped(CORBON | dict.fromkeys(escapes, "stray"))
    fetch_corpus("corbon", "en", "de")
    assert sorted(path.read_text() for path in stored_files(tmp_path)) == sorted(CORBON.values())


@pytest.mark.parametrize(("limit", "message"), [(100, "is larger than"), (10_000, "unpacks to more than")])
def test_an_archive_past_the_limit_is_refused(server, monkeypatch, limit, message):
    monkeypatch.setattr(corbon, "LARGEST_ARCHIVE", limit)
    server.files["/corbon.zip"] = zipped(CORBON | {"Task-d86/data/gold/de/big": "0" * 20_000})
    with pytest.raises(InputError, match=message):
        fetch_corpus("corbon", "en", "de")


@pytest.mark.parametrize(("name", "language"), [("opus:", "de"), ("opus:../x", "de"), ("corbon", "es")])
def test_bad_names_are_refused_without_a_request(server, name, language):
    with pytest.raises(InputError):
        fetch_corpus(name, "en", language)
    assert server.requests == []


def test_a_local_path_passes_through(tmp_path):
    assert fetch_corpus(str(tmp_path / "corbon"), "en", "de") == (tmp_path / "corbon", ())
