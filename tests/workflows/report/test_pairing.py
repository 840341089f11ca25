"""What is paired with what, and what is marked, before a browser draws it."""

from dataclasses import replace
from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from corpora import format_conllu, parse_conllu, with_placeholder_trees
from projection import ProjectionSettings, Source, project_document
from workflows.report import Sample
from workflows.report.against_key import pair_with_key
from workflows.report.beside_source import pair_by_attributes, pair_by_outcomes

from .pages import ENGLISH, SPANISH, document, sample


def text(of, span):
    sentence, nodes = span
    return " ".join(node.form for node in of.sentences[sentence].nodes if node.id in nodes)


def faults(of, remarks):
    return {text(of, span): remark.fault for span, remark in remarks.items() if remark.fault}


def test_a_projected_file_pairs_the_same_mentions_as_the_outcomes_of_its_projection():
    alignment = sample().alignment
    projection = project_document([Source(ENGLISH, alignment)], SPANISH, SPANISH, ProjectionSettings(method="links"))
    source, target = (
        parse_conllu(format_conllu([with_placeholder_trees(d)]))[0] for d in (ENGLISH, projection.document)
    )
    from_files, from_run = pair_by_attributes(source, target), pair_by_outcomes(Sample(ENGLISH, alignment, projection))
    assert from_files.source.counterparts == from_run.source.counterparts
    for pairing in from_files, from_run:
        assert faults(ENGLISH, pairing.source.remarks) == {"She": "lost", "it": "lost"}


def test_a_mention_without_src_belongs_to_the_target_alone():
    target = document("[e1:e1.1 Marta ] [e1 se ] queja")
    pairing = pair_by_attributes(document("[e1 Marta ] complains"), target)
    assert {text(target, span): remark.text for span, remark in pairing.target_remarks.items()} == {
        "se": "only in the target"
    }


def test_another_annotation_of_the_source_is_not_paired():
    other = document("Marta repairs [e1 the old clock ] .", "She winds it on Sundays .", "Her neighbours complain .")
    pairing = pair_by_attributes(other, SPANISH)
    assert (pairing.paired, pairing.source.counterparts, pairing.source.remarks) == (False, {}, {})


def test_paired_mentions_keep_the_rows_in_step_where_a_sentence_was_split():
    source = document("[e1 A ]", "[e1 B ] and [e1 C ]", "[e1 D ]", "E")
    target = document("[e1:e1.1 a ]", "[e1:e1.2 b ]", "[e1:e1.3 c ]", "[e1:e1.4 d ]", "e")
    rows = [(pair.source, pair.target) for pair in pair_by_attributes(source, target).sentence_pairs]
    assert rows == [((0,), (0,)), ((1,), (1, 2)), ((2,), (3,)), ((3,), (4,))]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.integers(1, 6), st.lists(st.lists(st.integers(1, 7), max_size=2), min_size=1, max_size=6))
def test_rows_show_every_sentence_once_and_in_order(source_length, origins):
    source = document(*["[e1 word ]"] * source_length)
    target = document(*(" ".join(f"[e1:e1.{number} w ]" for number in line) + " ." for line in origins))
    pairs = pair_by_attributes(source, target).sentence_pairs
    assert [n for pair in pairs for n in pair.source] == list(range(source_length))
    assert [n for pair in pairs for n in pair.target] == list(range(len(origins)))


KEY = document("[a Ann ] met [b old Bo ] , [a she ] and [b he ] , [a her ] and [b him ] [c today ]")


def errors(response, key=KEY, match="head", singletons=False):
    pairing = pair_with_key(key, response, match=match, singletons=singletons)
    return faults(key, pairing.key.remarks) | faults(response, pairing.response_remarks)


def test_each_kind_of_error_is_told_apart():
    response = document("[x Ann ] [x met ] old [y Bo ] , [x she ] and [y he ] , [y her ] and him today")
    assert errors(response) == {"met": "extra", "her": "mislinked", "him": "missed"}


def test_errors_follow_the_settings_of_the_scorer():
    response = document("[x Ann ] met old [y Bo ] , [x she ] and [y he ] , [x her ] and [y him ] today")
    assert errors(response) == {}
    assert errors(response, match="exact") == {"old Bo": "missed", "Bo": "extra"}
    assert errors(response, singletons=True) == {"today": "missed"}


def test_a_split_entity_has_its_smaller_part_marked():
    key = document("[a 1 ] [a 2 ] [a 3 ] [a 4 ] [a 5 ]")
    assert errors(document("[x 1 ] [x 2 ] [y 3 ] [y 4 ] [y 5 ]"), key) == {"1": "mislinked", "2": "mislinked"}


def test_a_key_has_no_errors_against_itself_even_where_entities_share_a_span():
    mentions = [mention for entity in KEY.entities for mention in entity.mentions]
    for shared in combinations(mentions, 2):
        key = replace(KEY, entities=(*KEY.entities, replace(KEY.entities[0], id="d", mentions=shared)))
        assert errors(key, key) == {}
