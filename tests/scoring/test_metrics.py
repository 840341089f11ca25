from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpora import InputError
from scoring import OFFICIAL_METRICS, macro_average, macro_conll, mention_kind, score
from tests.scoring.builders import document, mention

# The worked example of Pradhan et al. (2014): one mention is missed, and two are spurious.
KEY = document("1 2 3", "4 5 6 7")
RESPONSE = document("1 2", "3 4", "6 7 8 9")


@pytest.mark.parametrize(
    ("metric", "recall", "precision"),
    [
        ("muc", 2 / 5, 2 / 5),
        ("bcub", (4 / 3 + 1 / 3 + 1 / 4 + 4 / 4) / 7, (4 / 2 + 1 / 2 + 1 / 2 + 4 / 4) / 8),
        ("ceafe", (4 / 5 + 4 / 8) / 2, (4 / 5 + 4 / 8) / 3),
        ("ceafm", 4 / 7, 4 / 8),
        ("blanc", (2 / 9 + 8 / 12) / 2, (2 / 8 + 8 / 20) / 2),
        ("lea", (3 * 1 / 3 + 4 * 1 / 6) / 7, (2 * 1 + 4 * 1 / 6) / 8),
        ("mention", 6 / 7, 6 / 8),
    ],
)
def test_worked_example(metric, recall, precision):
    assert score([KEY], [RESPONSE])[metric][:2] == pytest.approx((100 * recall, 100 * precision))


def test_counts_are_summed_over_documents_before_dividing():
    scores = score([KEY, document("1 2")], [RESPONSE, document("1 2")])
    assert scores["muc"].recall == pytest.approx(100 * 3 / 6)


def test_blanc_averages_f1_and_keeps_a_link_class_that_only_one_side_has():
    assert score([document("1 2 3 4")], [document("1 2", "3 4")])["blanc"] == pytest.approx((100 / 6, 50, 25))


@pytest.mark.parametrize("match", ["head", "partial", "exact"])
def test_mention_overlap_ignores_the_match_mode(match):
    overlap = score([document("1-4 6")], [document("3-5 6")], match=match)["mor"]
    assert overlap[:2] == pytest.approx((100 * 3 / 5, 100 * 3 / 4))


def test_anaphors_are_scored_by_kind_with_the_tags_of_the_key():
    key = document("1 2 3 4 5", "6 7", tags="PROPN PRON PROPN PRON NOUN NOUN PRON PRON")
    scores = score([key], [document("1 2 3 7", "4 8", tags="X " * 8)])
    # Pronoun 2 is right, 4 opens an entity, 7 has the wrong antecedent, and 8 is spurious.
    assert scores["pronoun"][:2] == pytest.approx((100 / 3, 100 / 3))
    assert scores["name"] == (100, 100, 100)
    assert scores["noun phrase"] == (0, 0, 0)


@pytest.mark.parametrize("tag", ["_", "X"])
def test_a_key_without_tags_gets_no_breakdown(tag):
    key = document("1 2", tags=f"{tag} {tag}")
    scores = score([key], [key])
    assert "zero" in scores and "pronoun" not in scores.to_json()["metrics"]
    with pytest.raises(KeyError, match="not scored"):
        scores["pronoun"]


def test_the_head_decides_a_mentions_kind():
    tagged = document(tags="DET NOUN PROPN PRON", zeros={"4.1": "2:nsubj"})
    kinds = [mention_kind(tagged, mention(text)) for text in ["1", "1-2@2", "2-3@3", "4", "4.1"]]
    assert kinds == ["pronoun", "noun phrase", "name", "pronoun", "zero"]


def test_a_document_without_mentions_changes_nothing():
    assert score([KEY, document()], [RESPONSE, document()]).conll == score([KEY], [RESPONSE]).conll
    assert score([document()], [document()]).conll == 0


def test_singletons_count_only_on_request():
    singletons = [document("1", "8-9")]
    assert score(singletons, singletons)["bcub"].f1 == 0
    kept = score(singletons, singletons, singletons=True)
    assert (kept["muc"].f1, kept["bcub"].f1, kept["lea"].f1, kept["blanc"].f1) == (0, 100, 100, 100)


def test_a_document_of_30_000_mentions():
    size, tags = 30_000, "X " * 10
    sentences = document(tags=tags).sentences * (size // 10)
    words = [mention(str(word)) for word in range(1, 11)]
    mentions = [replace(word, sentence=index) for index in range(len(sentences)) for word in words]
    entity = KEY.entities[0]
    key = replace(KEY, sentences=sentences, entities=(replace(entity, mentions=tuple(mentions)),))
    pairs = tuple(replace(entity, mentions=pair) for pair in zip(mentions[::2], mentions[1::2], strict=True))
    scores = score([key], [replace(key, entities=pairs)])
    assert scores["lea"][:2] == pytest.approx((100 / (size - 1), 100))
    assert scores["ceafm"].f1 == pytest.approx(200 / size)


def test_the_macro_average_of_zeros_leaves_out_keys_that_have_none():
    with_zero = document("1 2.1", zeros={"2.1": "3:nsubj"})
    datasets = [score([KEY], [RESPONSE]), score([with_zero], [with_zero])]
    assert macro_average(datasets)["muc"].f1 == pytest.approx((40 + 100) / 2)
    assert macro_average(datasets)["zero"].f1 == 100
    assert macro_conll(datasets) == pytest.approx((datasets[0].conll + 100) / 2)


@pytest.mark.parametrize("setting", [{"match": "heads"}, {"zeros": "tree"}, {"metrics": ["b3"]}])
def test_an_unknown_setting_lists_the_choices(setting):
    with pytest.raises(InputError, match="Choose from"):
        score([KEY], [RESPONSE], **setting)


labellings = st.dictionaries(st.integers(1, 9), st.integers(0, 3))


def labelled(labels):
    return document(*(" ".join(str(w) for w in sorted(labels) if labels[w] == label) for label in {*labels.values()}))


@given(labellings, labellings)
def test_swapping_key_and_response_swaps_recall_and_precision(first, second):
    forward = score([labelled(first)], [labelled(second)], singletons=True)
    backward = score([labelled(second)], [labelled(first)], singletons=True)
    for metric in OFFICIAL_METRICS:
        assert 0 <= forward[metric].recall <= 100
        assert forward[metric].recall == pytest.approx(backward[metric].precision)


@given(labellings, labellings)
def test_blanc_equals_a_count_link_by_link(key, response):
    def links(labels, corefer):
        return {(a, b) for a, b in combinations(sorted(labels), 2) if (labels[a] == labels[b]) == corefer}

    totals = score([labelled(key)], [labelled(response)], singletons=True).totals("blanc")
    for counts, corefer in zip(totals, [True, False], strict=True):
        wanted, offered = links(key, corefer), links(response, corefer)
        assert counts == (len(wanted & offered), len(wanted), len(wanted & offered), len(offered))
