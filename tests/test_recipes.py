import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import torch

from corpora import sample_corpus
from resolvers import Corpus, Resolver, train
from resolvers.folder import WEIGHTS_FILE
from resolvers.model import read_tensors

RECIPES = Path(__file__).parents[1] / "recipes"


def test_an_average_lies_halfway_and_a_new_scheme_starts_from_the_default(tiny_resolver, tiny_settings, tmp_path):
    corpora = [Corpus((sample_corpus() / "gold.de.conllu",), scheme) for scheme in ("new", "sample")]
    train(corpora, tmp_path / "later", replace(tiny_settings, epochs=3), init=tiny_resolver)
    folders = tiny_resolver, tmp_path / "later", tmp_path / "mean"
    subprocess.run([sys.executable, RECIPES / "average_models.py", *folders], check=True)
    earlier, later, mean = (read_tensors(folder / WEIGHTS_FILE) for folder in folders)
    assert not torch.equal(earlier["mentions.schemes"][0], later["mentions.schemes"][0])
    for name, weight in mean.items():
        torch.testing.assert_close(weight.float(), (earlier[name].float() + later[name]) / 2, atol=1e-4, rtol=2e-3)
    assert list(Resolver.load(tmp_path / "mean").config.schemes) == ["new", "sample"]
