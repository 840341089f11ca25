import pytest
from udtools import Validator

from corpora import read_documents, sample_corpus
from corpora.parallel import OverlapGuard, read_parallel

LANGUAGES = ["de", "es"]


def gold_path(language):
    return sample_corpus() / f"gold.{language}.conllu"


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_parallel_text_is_twenty_short_documents_translated_line_by_line(language):
    pairs = list(read_parallel(sample_corpus() / "parallel", "en", language))
    assert len(pairs) == 20
    for pair in pairs:
        assert 90 <= pair.source.word_count <= 130
        for ours, theirs in zip(pair.source.sentences, pair.target.sentences, strict=True):
            assert 0.5 < len(ours.comment("text")) / len(theirs.comment("text")) < 2


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_gold_passes_the_validator(language):
    state = Validator(lang="ud", level=2, check_coref=True, output=None).validate_files([str(gold_path(language))])
    assert state.passed()


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_gold_has_heads_and_is_not_in_the_parallel_text(language):
    gold = list(read_documents(gold_path(language)))
    assert len(gold) == 4
    assert all(document.has_heads and len(document.entities) >= 3 for document in gold)
    guard = OverlapGuard(gold)
    assert not any(guard.overlapping(pair.target) for pair in read_parallel(sample_corpus(), "en", language))


def test_each_spanish_document_has_zero_subjects_that_are_mentions():
    for document in read_documents(gold_path("es")):
        nodes = [node for sentence in document.sentences for node in sentence.empty_nodes]
        assert {relation for node in nodes for _, relation in node.dependencies} == {"nsubj"}
        assert sum(mention.is_zero for entity in document.entities for mention in entity.mentions) == len(nodes)
