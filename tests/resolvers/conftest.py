import pytest

from corpora import read_documents, sample_corpus
from resolvers import Corpus, Resolver, train


@pytest.fixture(scope="session")
def german():
    return Corpus((sample_corpus() / "gold.de.conllu",), "sample")


@pytest.fixture(scope="session")
def spanish():
    return Corpus((sample_corpus() / "gold.es.conllu",), "zeros")


@pytest.fixture(scope="session")
def german_key(german):
    return list(read_documents(german.paths[0]))


@pytest.fixture(scope="session")
def spanish_key(spanish):
    return list(read_documents(spanish.paths[0]))


@pytest.fixture(scope="session")
def resolver(tiny_resolver):
    return Resolver.load(tiny_resolver)


@pytest.fixture(scope="session")
def zero_resolver(tmp_path_factory, tiny_settings, spanish):
    folder = tmp_path_factory.mktemp("zeros")
    train([spanish], folder, tiny_settings)
    return Resolver.load(folder)
