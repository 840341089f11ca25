import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import Phase, settings

from corpora import read_documents, read_lines, sample_corpus, write_conllu

# Tiny models gain nothing from threads, and several processes at once lose much.
os.environ.setdefault("OMP_NUM_THREADS", "1")

# Shrinking a failing document can take minutes.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=50, phases=[Phase.explicit, Phase.generate]
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_data():
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("needs the public corpora in ../shared/data")
    return folder


@pytest.fixture(scope="session")
def project():
    """Runs this environment's `project` command."""

    def run(*arguments, **options):
        command = [Path(sys.executable).with_name("project"), *map(str, arguments)]
        return subprocess.run(command, capture_output=True, text=True, **options)

    return run


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    """The folder of a small random BERT that knows the sample's words, and spells out any other."""
    import regex
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    text = " ".join(line for path in sorted(sample_corpus().glob("parallel.*")) for line in read_lines(path))
    letters = sorted(set(text) - {" "} | set(map(chr, range(33, 127))))
    words = sorted(set(regex.findall(r"\w\w+", text)))
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *(f"##{letter}" for letter in letters), *words]
    folder = tmp_path_factory.mktemp("encoder")
    BertTokenizer({piece: id for id, piece in enumerate(pieces)}, do_lower_case=False).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 64}
    BertModel(BertConfig(vocab_size=len(pieces), max_position_embeddings=128, **sizes)).save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def tiny_settings(tiny_encoder):
    from resolvers import TrainingSettings

    return TrainingSettings(
        str(tiny_encoder), adapter_rank=4, epochs=30, head_learning_rate=3e-3, dropout=0, word_dropout=0, evaluations=1
    )


@pytest.fixture(scope="session")
def tiny_resolver(tmp_path_factory, tiny_settings):
    """A model folder on the tiny encoder, which has learnt the sample's German gold documents by heart."""
    from resolvers import Corpus, train

    folder = tmp_path_factory.mktemp("resolver")
    train([Corpus((sample_corpus() / "gold.de.conllu",), "sample")], folder, tiny_settings)
    return folder


@pytest.fixture(scope="session")
def two_scheme_model(tmp_path_factory, tiny_settings):
    """It knows the sample's Spanish gold as the scheme `zeros`. Its default, `apart`, links nothing."""
    from resolvers import Corpus, train
    from tests.corpora.helpers import as_singletons
    from workflows.judging import without_zeros

    folder, gold = tmp_path_factory.mktemp("schemes"), sample_corpus() / "gold.es.conllu"
    write_conllu(map(as_singletons, without_zeros(read_documents(gold))), folder / "apart.conllu")
    train([Corpus((folder / "apart.conllu",), "apart"), Corpus((gold,), "zeros")], folder / "model", tiny_settings)
    return folder / "model"
