"""The bundled model is also the stored model of format 1 that every release has to open."""

import pytest

from corpora import document_from_text, read_documents
from resolvers import Resolver
from scoring import score

TEXT = "The mayor, who opened the bridge, is a doctor. She says that it is safe."


@pytest.fixture(scope="module")
def bundled():
    return Resolver.load()


def chains(resolver, scheme):
    return [[m.text for m in chain] for chain in resolver.resolve_text(TEXT, scheme=scheme) if len(chain) > 1]


def test_schemes_differ_in_predicatives_and_relative_pronouns(bundled):
    mayor = "The mayor, who opened the bridge"
    assert chains(bundled, "gum") == [[mayor, "a doctor", "She"], ["the bridge", "it"]]
    assert chains(bundled, None) == [[mayor, "who", "She"], ["the bridge", "it"]]


def test_pronouns_get_their_governor_without_a_parser(bundled):
    words = bundled.analyse(document_from_text(TEXT)).sentences[1].words
    assert [(w.form, words[w.head - 1].form, w.deprel) for w in words if w.upos == "PRON"] == [
        ("She", "says", "nsubj"),
        ("it", "safe", "nsubj"),
    ]


def test_it_resolves_gum(bundled, shared_data):
    key = list(read_documents(shared_data / "gold/en_gum/dev.conllu.xz"))[::10]
    assert score(key, (bundled.resolve(document, "gum") for document in key)).conll > 60
