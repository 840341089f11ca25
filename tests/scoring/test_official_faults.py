"""Input on which the official scorer is wrong or crashes. Every value is derived from the metrics' definitions."""

from dataclasses import replace

import pytest

from corpora import InputError, format_conllu, parse_conllu
from scoring import CONLL_METRICS, match_mentions, score
from tests.scoring.builders import document, mention


def test_zeros_that_moved_onto_each_others_ids_are_all_right():
    key = document("1 2.1", "2 3.1", zeros={"2.1": "5:nsubj", "3.1": "6:nsubj"})
    response = document("1 3.1", "2 4.1", zeros={"3.1": "5:nsubj", "4.1": "6:nsubj"})
    scores = score([key], [response])
    assert [scores[metric].f1 for metric in (*CONLL_METRICS, "zero")] == [100] * 4


def test_zeros_with_swapped_ids_are_all_right():
    key = document("1 3.1", "2 3.2", zeros={"3.1": "4:nsubj", "3.2": "4:obj"})
    response = document("1 3.2", "2 3.1", zeros={"3.1": "4:obj", "3.2": "4:nsubj"})
    assert score([key], [response])["zero"] == (100, 100, 100)


def test_a_spurious_zero_on_the_keys_id_does_not_hide_the_right_one():
    key = document("1 3.1", zeros={"3.1": "4:nsubj"})
    response = document("1 3.2", "2 3.1", zeros={"3.1": "7:obj", "3.2": "4:nsubj"})
    assert score([key], [response])["zero"][:2] == (100, 50)


def test_a_missed_zero_is_not_also_a_wrong_one_when_another_has_its_id():
    key = document("1 3.1", "2 5.1", zeros={"3.1": "8:nsubj", "5.1": "6:nsubj"})
    response = document("1 5.1", zeros={"5.1": "8:nsubj"})
    assert score([key], [response])["zero"][:2] == (50, 100)


@pytest.mark.parametrize(("position", "f1"), [("2.1", 100), ("3.1", 0)])
@pytest.mark.parametrize("key_deps", ["3:nsubj", "_"])
def test_a_zero_without_dependencies_is_matched_by_position(key_deps, position, f1):
    key = document("1 2.1", zeros={"2.1": key_deps})
    assert score([key], [document(f"1 {position}", zeros={position: "_"})])["zero"].f1 == f1


def test_a_file_without_newdoc_is_one_document():
    text = format_conllu([document("1 2 3")]).replace("# newdoc id = d\n", "")
    assert "newdoc" not in text
    assert score(parse_conllu(text), [document("1 2")])["muc"][:2] == (50, 100)


def test_documents_that_share_a_name_stay_apart():
    # Merged, they would have 2 * 2 non-coreference links.
    twins = [document("1 2"), document("1 2")]
    assert score(twins, twins).totals("blanc") == ((2, 2, 2, 2), (0, 0, 0, 0))


def test_a_span_in_two_entities_agrees_with_itself_in_any_order():
    key, reordered = document("1 2", "1 3"), document("1 3", "1 2")
    scores = score([key], [reordered])
    assert [scores[metric].f1 for metric in (*CONLL_METRICS, "ceafm", "blanc", "lea", "mor", "mention")] == [100] * 8


@pytest.mark.parametrize("unrelated", [[], ["1"]])
def test_a_tie_goes_to_the_earlier_mention_whatever_else_is_unmatched(unrelated):
    pairs = match_mentions(document(*unrelated, "5"), document("4-5@5", "5-6"), singletons=True)
    assert pairs == [(mention("5"), mention("4-5@5"))]


ONE = document("1 2", id="one")
TWO = replace(ONE, id="two", sentences=ONE.sentences * 2)


def with_last_word(original, form):
    *sentences, last = original.sentences
    words = last.words[:-1] + ((last.words[-1]._replace(form=form),) if form else ())
    return replace(original, sentences=(*sentences, replace(last, words=words)))


@pytest.mark.parametrize(
    ("response", "message"),
    [
        ([], "ends before document 1 ('one')"),
        ([ONE], "ends before document 2 ('two')"),
        ([TWO], "document 1 ('one', 'two' in the response), the response has a sentence 2"),
        ([ONE, TWO, ONE], "has a document 3 ('one'), which the key lacks"),
        ([ONE, replace(TWO, sentences=ONE.sentences)], "document 2 ('two'), the response ends before sentence 2"),
        ([ONE, with_last_word(TWO, None)], "word 9 of sentence 2 is 'w9' in the key and missing in the response"),
        ([ONE, with_last_word(TWO, "x")], "word 9 of sentence 2 is 'w9' in the key and 'x' in the response"),
    ],
)
def test_a_response_with_other_text_gets_the_first_difference_and_no_score(response, message):
    with pytest.raises(InputError) as error:
        score([ONE, TWO], response)
    assert message in str(error.value)


def test_names_and_unicode_normal_forms_may_differ():
    response = replace(with_last_word(ONE, "e\u0301"), id="renamed")
    assert score([with_last_word(ONE, "\u00e9")], [response]).conll == 100


def test_an_empty_key_gets_no_score():
    with pytest.raises(InputError, match="no documents"):
        score([], [])
