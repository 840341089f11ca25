import pytest

from corpora.parallel import read_parallel


@pytest.fixture
def write(tmp_path):
    """Writes text or bytes, exactly as given, to a file under tmp_path."""

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def texts():
    """Reads an en-de corpus into {id: (source sentences, target sentences)}."""

    def sentences(document):
        return [sentence.comment("text") or "" for sentence in document.sentences]

    def texts(corpus, **options):
        pairs = read_parallel(corpus, "en", "de", **options)
        return {pair.target.id: (sentences(pair.source), sentences(pair.target)) for pair in pairs}

    return texts
