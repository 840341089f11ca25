from corpora import Bridge, NodeId, document_from_words, format_conllu, parse_conllu
from corpora.annotation import Draft, Span, Zero, annotate, place_of, ready_to_write

TEXT = document_from_words([["a", "b", "c", "d", "e"]])


def test_the_earlier_of_two_conflicting_drafts_wins():
    drafts = [
        Draft(Span(0, 0, 2, 0), "e1"),
        Draft(Span(0, 0, 2, 1), "e2"),  # the same span
        Draft(Span(0, 1, 3, 3), "e1"),  # crosses its own entity
        Draft(Span(0, 2, 4, 4), "e3"),  # crosses another, which CorefUD can hold
    ]
    document, mentions = annotate(TEXT, drafts)
    assert [mention is not None for mention in mentions] == [True, False, False, True]
    assert [entity.id for entity in document.entities] == ["e1", "e3"]


def test_an_empty_node_is_part_of_the_span_around_it():
    document, (span, zero) = annotate(TEXT, [Draft(Span(0, 0, 2, 2), "e1"), Draft(Zero(0, 2, "nsubj", 2), "e2")])
    assert span.nodes == (NodeId(1), NodeId(2), NodeId(2, 1), NodeId(3))
    assert place_of(zero, document) == Zero(0, 2, "nsubj", 2, NodeId(2, 1))
    text = format_conllu([ready_to_write(document)])
    assert "(e1--4" in text
    assert parse_conllu(text)[0].entities == document.entities


def test_no_link_dangles():
    drafts = [
        Draft(Span(0, 0, 0, 0), "e1", bridges=(Bridge("e2"), Bridge("e3"))),
        Draft(Span(0, 1, 1, 1), "e2"),
        Draft(Span(0, 1, 1, 1), "e3"),
    ]
    first = annotate(TEXT, drafts, split_antecedents={"e1": ["e2", "e3"]})[0].entities[0]
    assert first.mentions[0].bridges == (Bridge("e2"),)
    assert first.split_antecedents == ()
