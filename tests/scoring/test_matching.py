from dataclasses import replace

import pytest

from corpora import InputError
from scoring import match_mentions, score
from tests.scoring.builders import document, mention


def partners(key, response, **settings):
    return match_mentions(key, response, singletons=True, **settings)


@pytest.mark.parametrize(
    ("key", "response", "modes"),
    [
        ("2-4@3", "2-4@3", {"head", "partial", "exact"}),
        ("2-4@3", "2-4@2", {"partial", "exact"}),
        ("2-4@3", "3", {"head", "partial"}),
        ("2-4@3", "1-9@3", {"head"}),
        ("2-4@3", "4", set()),
        ("2,3,6", "2,6", {"head", "partial"}),
        ("2,3,6", "2-6", {"head"}),
        ("2,2.1,3", "2-3", {"head", "partial"}),
    ],
)
def test_which_modes_accept_a_mention(key, response, modes):
    sides = document(key, zeros={"2.1": "3:nsubj"}), document(response)
    assert {match for match in ["head", "partial", "exact"] if partners(*sides, match=match)} == modes


def test_mentions_with_one_head_are_paired_for_the_most_overlap():
    pairs = partners(document("1-2", "1-8"), document("1-7", "1-3"))
    assert pairs == [(mention("1-2"), mention("1-3")), (mention("1-8"), mention("1-7"))]


def test_a_right_mention_in_a_singleton_earns_nothing():
    assert match_mentions(document("1 2"), document("1", "2 2")) == []


@pytest.mark.parametrize(
    ("position", "deps", "methods"),
    [
        ("2.1", "3:nsubj", {"dependent", "linear"}),
        ("5.1", "3:nsubj", {"dependent"}),
        ("5.1", "3:obj", {"dependent"}),
        ("5.1", "4:nsubj", set()),
        ("2.1", "4:nsubj", {"dependent", "linear"}),
    ],
)
def test_which_methods_accept_a_zero(position, deps, methods):
    sides = document("2.1", zeros={"2.1": "3:nsubj"}), document(position, zeros={position: deps})
    assert {zeros for zeros in ["dependent", "linear"] if partners(*sides, zeros=zeros)} == methods


def without_heads(original):
    return replace(original, entity_fields=("eid",))


KEY, RESPONSE = document("1-2 4 6"), document("1 4 6")


@pytest.mark.parametrize("match", ["head", "partial"])
def test_a_key_without_heads_is_scored_by_exact_match_and_says_so(match):
    scores = score([without_heads(KEY)], [RESPONSE], match=match)
    assert scores["muc"].f1 == 50
    assert scores.match == "exact" and "match:exact" in scores.signature
    assert scores.to_json()["notes"] == ["The key names no mention heads, so it is scored by exact match."]


def test_a_response_without_heads_is_refused_only_where_they_matter():
    with pytest.raises(InputError, match="the response does not"):
        score([KEY], [without_heads(KEY)])
    assert score([KEY], [without_heads(KEY)], match="partial").conll == 100
    one_word_mentions = score([KEY], [without_heads(RESPONSE)])
    assert (one_word_mentions.match, one_word_mentions.conll) == ("head", 100)


def test_a_side_without_mentions_is_pointed_out():
    assert score([KEY], [document()]).notes == ("The response has no mentions, so every score is 0.",)
    assert score([document()], [KEY]).notes == ("The key has no mentions, so every score is 0.",)


def test_a_key_with_heads_in_some_documents_names_both_modes():
    scores = score([KEY, without_heads(KEY)], [RESPONSE, RESPONSE])
    assert (scores.match, scores["muc"].f1) == ("exact+head", 75)
    assert scores.notes[0].startswith("Some documents")


def test_a_document_without_mentions_does_not_change_the_mode():
    assert score([KEY, without_heads(document())], [RESPONSE, document()]).match == "head"
