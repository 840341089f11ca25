import shutil
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import torch
from safetensors.torch import load_file, save_file

from corpora import InputError
from encoders import Encoder, fastest_dtype, fetch_encoder


@pytest.fixture(scope="module")
def encoder(tiny_encoder):
    return Encoder(tiny_encoder, dtype=torch.float32)


@pytest.mark.parametrize("word", ["\u200b", "\u200c", "\ufeff", "\ufffd", "[SEP]", "</s>", "Hà Nội", "x" * 5000])
def test_any_word_stays_one_word_without_special_subwords(encoder, word):
    before, middle, after = encoder.subwords(["a", word, "b"])
    assert [before, after] == encoder.subwords(["a", "b"])
    assert 1 <= len(middle) <= 32
    assert encoder.separator not in middle


def test_nfd_gives_the_subwords_of_nfc(encoder):
    assert encoder.subwords(["fu\u0308r"]) == encoder.subwords(["für"])


def test_truncation_gives_the_lower_layer(encoder, tiny_encoder):
    ids = [[2, 10, 11, 3]]
    lower = encoder.model(torch.tensor(ids, device=encoder.device), output_hidden_states=True).hidden_states[1]
    assert torch.allclose(Encoder(tiny_encoder, layers=1, dtype=torch.float32)(ids), lower)


def test_padding_changes_nothing(encoder):
    short, long = [2, 10, 3], [2, 11, 12, 13, 14, 3]
    assert torch.allclose(encoder([short, long])[0, :3], encoder([short])[0], atol=1e-5)


def test_missing_weights_are_an_error(tiny_encoder, tmp_path):
    folder = shutil.copytree(tiny_encoder, tmp_path / "copy")
    weights = load_file(tiny_encoder / "model.safetensors")
    save_file({name: value for name, value in weights.items() if ".1.output" not in name}, folder / "model.safetensors")
    with pytest.raises(InputError, match="do not fit"):
        Encoder(folder)


def test_pickled_weights_are_refused(tiny_encoder, tmp_path):
    folder = shutil.copytree(tiny_encoder, tmp_path / "copy")
    (folder / "model.safetensors").rename(folder / "pytorch_model.bin")
    with pytest.raises(InputError, match="safetensors"):
        fetch_encoder(folder)


def test_a_refused_download_is_one_message(project, tmp_path, monkeypatch):
    class Refusing(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(404)

    server = HTTPServer(("127.0.0.1", 0), Refusing)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setenv("HF_HOME", str(tmp_path / "hub"))
    (tmp_path / "text.txt").write_text("She sleeps.")
    result = project("resolve", tmp_path / "text.txt", "-o", tmp_path / "out.conllu", "--model", "some/model")
    server.shutdown()
    assert result.returncode == 2
    assert "some/model is not a folder and cannot be downloaded" in result.stderr
    assert "Traceback" not in result.stderr


def test_precision_can_be_set(monkeypatch):
    monkeypatch.setenv("COREF_PRECISION", "fp32")
    assert fastest_dtype(torch.device("cpu")) == torch.float32
    monkeypatch.setenv("COREF_PRECISION", "int8")
    with pytest.raises(InputError, match="bf16 or fp32"):
        fastest_dtype(torch.device("cpu"))
