import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from workflows.cache import Cache, digest

KEY = digest("key")
VALUE = {"words": ["Haus", "\u2028", "дом"], "score": 0.25}


@pytest.fixture
def cache(tmp_path):
    return Cache(tmp_path / "own", tmp_path / "shared")


@given(st.data())
def test_a_damaged_value_is_absent_or_unharmed(data):
    with tempfile.TemporaryDirectory() as folder:
        cache = Cache(Path(folder), Path(folder))
        cache.put("links", KEY, VALUE)
        [path] = Path(folder).rglob("*.gz")
        content = bytearray(path.read_bytes())
        place = data.draw(st.integers(0, len(content) - 1))
        path.write_bytes(content[:place])
        assert not cache.has("links", KEY)
        content[place] ^= data.draw(st.integers(1, 255))
        path.write_bytes(content)
        assert cache.get("links", KEY) in (None, VALUE)


def test_a_folder_is_filled_until_it_is_whole(cache):
    calls = []

    def fill(folder):
        calls.append(list(folder.iterdir()))
        (folder / "part").write_text("text")
        if len(calls) == 1:
            raise OSError("no space")

    with pytest.raises(OSError, match="no space"):
        cache.ensure_folder("model", KEY, fill)
    assert not cache.has_folder("model", KEY)
    folder = cache.ensure_folder("model", KEY, fill)
    cache.ensure_folder("model", KEY, fill)
    assert calls == [[], []]
    (folder / "part").write_text("test")
    assert not cache.has_folder("model", KEY)


def test_a_fingerprint_follows_content_and_not_place(cache, tmp_path, monkeypatch):
    monkeypatch.setattr("workflows.cache.SETTLED_SECONDS", -1)
    paths = [tmp_path / folder / "weights" for folder in "ab"]
    for path in paths:
        path.parent.mkdir()
        path.write_bytes(bytes(2**20))
    assert cache.fingerprint([paths[0]]) == cache.fingerprint([paths[1].parent])
    paths[1].write_bytes(bytes(2**20) + b"x")
    assert cache.fingerprint([paths[0]]) != cache.fingerprint([paths[1]])


def test_keys_ignore_the_order_of_sets_and_tables():
    assert digest({"a": {2, 1}, "b": 0}) == digest({"b": 0, "a": [1, 2]}) != digest({"b": 0, "a": [2, 1]})
