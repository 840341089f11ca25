import json
import shutil
from dataclasses import replace

import pytest

from corpora import (
    InputError,
    document_from_words,
    read_documents,
    without_coreference,
)
from corpora.annotation import SPARE_CANDIDATE, certainty
from resolvers import Resolver, linking, train
from resolvers.same_head import cluster_by_head
from scoring import score
from tests.corpora.helpers import validator_errors


def mentions(document):
    return [mention for entity in document.entities for mention in entity.mentions]


def test_it_has_learnt_its_training_documents(resolver, german_key):
    answers = [resolver.resolve(document) for document in german_key]
    assert score(german_key, answers).conll > 80
    assert not validator_errors(answers)


def test_coreference_in_the_input_is_ignored(resolver, german_key):
    assert resolver.resolve(german_key[0]) == resolver.resolve(without_coreference(german_key[0]))


def test_zeros_are_predicted_from_plain_words(zero_resolver, spanish_key):
    answers = [zero_resolver.resolve(without_coreference(document)) for document in spanish_key]
    assert score(spanish_key, answers)["zero"].f1 > 50
    assert {
        relation for d in answers for s in d.sentences for n in s.empty_nodes for _, relation in n.dependencies
    } == {"nsubj"}
    assert not validator_errors(answers)


def test_several_schemes_in_one_pass_give_what_each_gives_alone(two_scheme_model, spanish_key):
    resolver = Resolver.load(two_scheme_model, window=64)
    for document in spanish_key:
        answers = resolver.resolve_by_scheme(document, ["apart", "zeros"])
        assert answers == {scheme: resolver.resolve(document, scheme) for scheme in ("apart", "zeros")}
        assert answers["apart"] != answers["zeros"]


def test_given_empty_nodes_are_kept_and_linked(zero_resolver, spanish_key):
    answers = [zero_resolver.resolve(document, keep_empty_nodes=True) for document in spanish_key]
    for key, answer in zip(spanish_key, answers, strict=True):
        assert [s.empty_nodes for s in answer.sentences] == [s.empty_nodes for s in key.sentences]
    assert score(spanish_key, answers)["zero"].f1 > 80


@pytest.mark.parametrize(
    "sentences",
    [
        [],
        [[]],
        [["."]],
        [["Sie", "\u200b", "[SEP]", "Hà Nội", "kam"], [], ["\ufffd"]],
        [["sie", "sah", "den", "Hund"] * 150],
    ],
    ids=["no sentence", "empty sentence", "one word", "odd words", "longer than a window"],
)
def test_hard_texts_keep_their_words(resolver, sentences):
    answer = resolver.resolve(document_from_words(sentences))
    assert [sentence.forms for sentence in answer.sentences] == sentences
    assert len(resolver.analyse(answer).sentences) == len(sentences)


def test_an_overlong_sentence_is_resolved_to_its_end(resolver, german_key):
    words = [form for document in german_key for sentence in document.sentences for form in sentence.forms]
    answer = resolver.resolve(document_from_words([words]))
    assert len(words) > 2 * resolver.window
    assert max(mention.head.word for mention in mentions(answer)) > len(words) - 40


def test_chains_cross_windows(tiny_resolver, german_key):
    document = replace(german_key[0], sentences=german_key[0].sentences * 4)
    answer = Resolver.load(tiny_resolver, window=64).resolve(document)
    reach = max(entity.mentions[-1].sentence - entity.mentions[0].sentence for entity in answer.entities)
    assert reach > 2 * len(german_key[0].sentences)


def test_memory_is_bounded_and_keeps_the_start_of_a_long_chain():
    entities = [0, 0, 0, *range(1, 5000)]
    rows = linking.rows_to_remember(entities)
    assert len(rows) == linking.RECENT_MENTIONS + linking.OLDER_ENTITIES
    assert rows[0] == 0 and rows[-1] == len(entities) - 1


def test_a_lower_threshold_gives_spare_candidates(resolver, spanish_key):
    strict, generous = (resolver.analyse(spanish_key[0], spare_threshold=threshold) for threshold in (1, 0.001))
    spares = [mention for mention in mentions(generous) if SPARE_CANDIDATE in mention.attributes]
    assert spares and len(mentions(generous)) == len(mentions(strict)) + len(spares)
    assert all(certainty(mention, "prob") <= 0.5 for mention in spares)


def test_an_ensemble_of_twins_is_the_model(resolver, tiny_resolver, german_key):
    assert Resolver.load(tiny_resolver, tiny_resolver).resolve(german_key[1]) == resolver.resolve(german_key[1])


def test_an_ensemble_averages_probabilities(tiny_resolver, tiny_settings, german, german_key, tmp_path):
    train([german], tmp_path, replace(tiny_settings, epochs=2, seed=2))

    def probabilities(*models):
        analysis = Resolver.load(*models).analyse(german_key[0], spare_threshold=0)
        return {(m.sentence, m.head): certainty(m, "prob") for m in mentions(analysis)}

    first, second, both = probabilities(tiny_resolver), probabilities(tmp_path), probabilities(tiny_resolver, tmp_path)
    shared = first.keys() & second.keys() & both.keys()
    assert any(abs(first[head] - second[head]) > 0.2 for head in shared)
    assert all(both[head] == pytest.approx((first[head] + second[head]) / 2, abs=0.011) for head in shared)


def test_same_head_groups_by_form(german_key):
    answer = cluster_by_head(german_key[0])
    forms = [
        {answer.sentences[m.sentence].words[m.head.word - 1].form.casefold() for m in entity.mentions}
        for entity in answer.entities
    ]
    assert all(len(chain) == 1 for chain in forms)
    assert len(set.union(*forms)) == len(forms) < len(mentions(answer))


@pytest.mark.parametrize(
    ("change", "message"),
    [({"adapter_rank": 8}, "do not fit"), ({"format_version": 2}, "later release"), ({"window": "wide"}, "damaged")],
)
def test_a_model_folder_that_does_not_fit_is_refused(tiny_resolver, tmp_path, change, message):
    folder = shutil.copytree(tiny_resolver, tmp_path / "model")
    config = json.loads((folder / "resolver.json").read_text())
    (folder / "resolver.json").write_text(json.dumps(config | change))
    with pytest.raises(InputError, match=message):
        Resolver.load(folder)


def test_an_unknown_scheme_names_the_known_ones(resolver, german_key):
    with pytest.raises(InputError, match="Choose one of: sample"):
        resolver.resolve(german_key[0], "gum")


def test_text_gives_character_offsets(resolver, german_key):
    text = "\r\n".join(sentence.comment("text") for sentence in german_key[0].sentences)
    chains = resolver.resolve_text(text, lang="de")
    assert max(map(len, chains)) > 1
    assert all(text[mention.start : mention.end] == mention.text != "" for chain in chains for mention in chain)


def test_the_command_resolves_plain_text(project, tiny_resolver, german_key, tmp_path):
    (tmp_path / "in.txt").write_text(" ".join(sentence.comment("text") for sentence in german_key[0].sentences))
    result = project("resolve", tmp_path / "in.txt", "-o", tmp_path / "out.conllu", "--model", tiny_resolver)
    assert result.returncode == 0, result.stderr
    [answer] = read_documents(tmp_path / "out.conllu")
    assert answer.entities and not validator_errors([answer])
