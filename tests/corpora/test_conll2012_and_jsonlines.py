import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpora import InputError, document_from_words, format_conllu, parse_conllu, read_documents, with_placeholder_trees
from corpora.conll2012 import format_conll2012, read_conll2012
from corpora.jsonlines import format_jsonlines, read_jsonlines
from corpora.spans import ranges_of, with_ranges, with_unique_spans
from tests.corpora.helpers import chains, columns, entity, mention, validator_errors

SHARED_TASK = """\
#begin document (tc/call_01); part 000
tc/call_01  0  0  Her    PRP$  (TOP(S(NP*  -     -   -  Ann_B  *         (ARG0*  (1|(0)
tc/call_01  0  1  son    NN    *)          -     -   -  Ann_B  (PERSON)  *)      1)
tc/call_01  0  2  left   VBD   (VP*)       leave 01  1  Ann_B  *         (V*)    -
tc/call_01  0  3  /.     .     *))         -     -   -  Ann_B  *         *       -

tc/call_01  0  0  -LRB-  -LRB- (TOP*       -     -   -  -      *         -
tc/call_01  0  1  He     PRP   *)          -     -   -  -      *         (1)

#end document
#begin document (tc/call_01); part 001
tc/call_01  1  0  #      SYM   (TOP*)      -     -   -  -      *         (1)

#end document
"""

CORBON = columns("""
#begin document (__); __
1 Die    _ _ _ (3
2 Stadt  _ _ _ 3
3 Mumbai _ _ _ 3)|(5)
4 10~000 _ _ _ -

1 Sie    _ _ _ (3)

#end document
""").rstrip()


def conll(text):
    return list(read_conll2012(text.split("\n"), "a.conll", "a"))


def jsonlines(text):
    return list(read_jsonlines([text], "a.jsonl", "a"))


def test_the_shared_tasks_columns():
    first, second = conll(SHARED_TASK)
    assert (first.id, second.id) == ("tc/call_01", "tc/call_01-part001")
    assert [sentence.forms for sentence in first.sentences] == [["Her", "son", "left", "."], ["(", "He"]]
    assert (chains(first), chains(second)) == ({"e1": ["Her son", "He"], "e0": ["Her"]}, {"e1": ["#"]})
    assert (first.sentences[0].words[2].lemma, first.sentences[0].comment("speaker")) == ("leave", "Ann_B")
    assert not first.has_heads


@pytest.mark.parametrize("text", [SHARED_TASK, CORBON], ids=["shared task", "corbon"])
def test_conll_goes_through_valid_corefud_and_back(text):
    documents = [with_placeholder_trees(document) for document in conll(text)]
    assert validator_errors(documents) == []
    [back] = parse_conllu(format_conllu(documents[:1]))
    assert not back.has_heads
    assert conll(format_conll2012(back)) == conll(text)[:1]


def test_corbons_dialect_even_with_its_files_joined():
    first, second = conll(CORBON + CORBON)
    assert (first.id, second.id) == ("a", "a-2")
    assert chains(first) == chains(second) == {"e3": ["Die Stadt Mumbai", "Sie"], "e5": ["Mumbai"]}
    assert first.sentences[0].forms[-1] == "10 000"


def test_rows_without_words_and_words_with_a_no_break_space():
    assert chains(conll("#begin document (d); part 001\nd (1\nd 1)\n#end document")[0]) == {"e1": ["_ _"]}
    assert conll(SHARED_TASK.replace("son", "10\xa0000"))[0].sentences[0].forms[1] == "10 000"


def test_a_mention_across_sentences_is_cut_and_restored():
    [document] = conll(CORBON.replace("3)|(5)", "(5)").replace("(3)", "3)"))
    assert chains(document)["e3"] == ["Die Stadt Mumbai 10 000"]
    [back] = parse_conllu(format_conllu([document]))
    assert ranges_of(back, lossy=False)["e3"] == [(0, 4)]


def test_a_span_in_two_entities_is_kept_once_and_restored():
    [document] = conll(CORBON.replace("(3)", "(3)|(5)"))
    valid = with_placeholder_trees(with_unique_spans(document))
    assert chains(valid) == {"e3": ["Die Stadt Mumbai", "Sie"], "e5": ["Mumbai"]}
    assert validator_errors([valid]) == []
    assert ranges_of(valid, lossy=False) == ranges_of(document, lossy=False)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CORBON.replace("3)|(5)", "(5)"), ":2: a mention of e3 is never closed"),
        (CORBON.replace("(3\n", "_\n"), ":3: 3 is in no open mention"),
        (CORBON.replace("(3)", "((3))"), ":7: .* is not coreference"),
        (CORBON.removesuffix("#end document"), "has no `#end document`"),
        (CORBON.replace("#end", "#begin"), ":9: the previous document is open"),
        ("Title\n" + CORBON, ":1: a word outside any document"),
        (SHARED_TASK.replace("0  2  left", "left"), ":4: these are not CoNLL-2012 columns"),
    ],
    ids=range(7),
)
def test_a_fault_in_conll_is_named(text, message):
    with pytest.raises(InputError, match=message):
        conll(text)


def test_jsonlines_both_ways():
    record = {
        "doc_key": "nw/1",
        "sentences": [["Zoë", "'s", "cat"], ["It", "left", "her"]],
        "speakers": [["-"] * 3, ["Ann"] * 3],
        "clusters": [[[0, 2], [3, 3]], [[0, 0], [5, 5]]],
    }
    [document] = jsonlines(json.dumps(record))
    assert chains(document) == {"e1": ["Zoë 's cat", "It"], "e2": ["Zoë", "her"]}
    assert json.loads(format_jsonlines(document)) == record


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("{", "not JSON"),
        ('{"sentences": [["\\ud83d"]]}', "surrogates not allowed"),
        ("[" * 100_000, "not JSON"),
        ('{"sentences": ["a b"]}', "a list of lists of words"),
        ('{"sentences": [["a"]], "clusters": [[0, 0]]}', '"clusters" must be'),
        ('{"sentences": [["a"]], "clusters": [[[0, 1]]]}', r"\[0, 1\] is not a mention"),
        ('{"sentences": [["a", "##b"]], "subtoken_map": [0, 0]}', "split into subwords"),
    ],
    ids=range(7),
)
def test_a_fault_in_jsonlines_is_named(line, message):
    with pytest.raises(InputError, match=f"a.jsonl:1: .*{message}"):
        jsonlines(line)


def test_a_gap_is_lost_only_on_request():
    document = replace(document_from_words([list("abcd")]), entities=(entity("e1", mention(1, 3, 4, head=4)),))
    with pytest.raises(InputError, match="discontinuous mention of e1"):
        format_conll2012(document)
    assert chains(conll(format_conll2012(document, lossy=True))[0]) == {"e1": ["c d"]}


ranges = st.lists(st.integers(0, 8), min_size=2, max_size=2).map(sorted).map(tuple)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sets(ranges, min_size=1, max_size=3).map(sorted), max_size=3))
def test_clusters_survive_conll_unless_they_cross_themselves(clusters):
    named = {f"e{number}": cluster for number, cluster in enumerate(clusters)}
    document = with_ranges(document_from_words([list("abcd"), list("efghi")]), named)
    if any(a < c < b < d for cluster in clusters for a, b in cluster for c, d in cluster):
        with pytest.raises(InputError, match="cross"):
            format_conll2012(document)
    else:
        assert ranges_of(conll(format_conll2012(document))[0], lossy=False) == named


@pytest.mark.parametrize("language", ["de", "ru"])
def test_corbons_gold_keeps_every_mention_and_becomes_valid(language, shared_data):
    folder = shared_data / "gold" / f"{language}_corbon"
    documents = list(read_documents(folder))
    lines = [line for file in folder.iterdir() for line in file.read_text("utf-8").split("\n") if "\t" in line]
    assert sum(document.word_count for document in documents) == len(lines)
    openings = sum(line.split("\t")[-1].count("(") for line in lines)
    assert sum(len(entity.mentions) for document in documents for entity in document.entities) == openings
    assert validator_errors([with_placeholder_trees(with_unique_spans(document)) for document in documents]) == []
