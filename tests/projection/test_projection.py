"""Each case spells out both sides: `form/UPOS/head/deprel[/feats]` words, spans as (start, end, head), `i-j` links."""

from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpora import Bridge, InputError, Link, SentencePair, document_from_words, format_conllu, parse_conllu
from corpora.annotation import SPARE_CANDIDATE, Draft, Span, Zero, annotate, certainty, place_of
from projection import (
    Fate,
    ProjectionSettings,
    Source,
    count_pronouns,
    drop_rates,
    dropped_arguments,
    find_particles,
    project_document,
    without_particles,
)
from tests.corpora.helpers import validator_errors

FIN = "VerbForm=Fin"


def side(lines, entities=None, **links):
    columns = [[word.split("/") for word in line.split()] for line in lines.split(" | ")]
    plain = document_from_words([[word[0] for word in line] for line in columns])

    def tagged(word, upos="X", head=None, deprel="_", feats="_"):
        return word._replace(upos=upos, head=head and int(head), deprel=deprel, feats=feats)

    sentences = tuple(
        replace(sentence, words=tuple(tagged(word, *own[1:]) for word, own in zip(sentence.words, line, strict=True)))
        for sentence, line in zip(plain.sentences, columns, strict=True)
    )
    drafts = [
        place if isinstance(place, Draft) else Draft(place if isinstance(place, Zero) else Span(*place), name)
        for name, places in (entities or {}).items()
        for place in places
    ]
    return annotate(replace(plain, sentences=sentences), drafts, **links)[0]


def aligned(source, links, weight=1.0):
    pairs = [[Link(*map(int, link.split("-"))) for link in line.split()] for line in links.split("|")]
    return Source(source, tuple(SentencePair((i,), (i,), tuple(line)) for i, line in enumerate(pairs)), weight)


def project(sources, target, dropped=(), method="match"):
    plain = document_from_words([sentence.forms for sentence in target.sentences])
    return project_document(sources, plain, target, ProjectionSettings(method, frozenset(dropped)))


def chains(projection):
    document = projection.document

    def text(mention):
        place, words = place_of(mention, document), document.sentences[mention.sentence].forms
        if isinstance(place, Zero):
            return f"{place.relation} of {words[place.parent]}"
        return " ".join(words[place.start : place.end + 1])

    return [[text(mention) for mention in entity.mentions] for entity in document.entities]


def fates(projection):
    return Counter(outcome.fate for outcome in projection.outcomes)


SHE_LEFT = side(
    f"Ana/PROPN/2/nsubj came/VERB/0/root/{FIN} | She/PRON/3/nsubj has/AUX/3/aux/{FIN} left/VERB/0/root",
    {"e1": [(0, 0, 0, 0), (1, 0, 0, 0)]},
)
HA_SALIDO = f"Ana/PROPN/2/nsubj vino/VERB/0/root/{FIN} | Ha/AUX/2/aux/{FIN} salido/VERB/0/root"


def test_a_candidate_gives_the_span_and_the_source_the_entity():
    source = side("Nature heals | It helps", {"e1": [(0, 0, 0, 0), (1, 0, 0, 0)]}, types={"e1": "abstract"})
    target = side("Die Natur heilt | Sie hilft", {"a": [(0, 0, 1, 1)], "b": [(1, 0, 0, 0)]})
    sources = [aligned(source, "0-1 1-2 | 0-0 1-1")]
    projection = project(sources, target)
    assert chains(projection) == [["Die Natur", "Sie"]]
    assert projection.document.entities[0].type == "abstract"
    assert dict(projection.document.entities[0].mentions[1].attributes) == {"conf": "1.00", "src": "e1.2"}
    assert chains(project(sources, target, method="links")) == [["Natur", "Sie"]]
    assert chains(project(sources, target, method="self")) == [["Die Natur"], ["Sie"]]


def test_a_mention_without_a_candidate_is_copied_without_its_stray_link():
    source = side("the old dog ran very far away", {"e1": [(0, 0, 2, 2)]})
    projection = project([aligned(source, "0-6 1-1 2-2 3-3 4-4 5-5")], side("ein alter Hund lief sehr weit weg"))
    assert (chains(projection), fates(projection)) == ([["alter Hund"]], {Fate.COPIED: 1})


def test_two_mentions_in_one_compound_keep_the_outer():
    source = side("the climate policy failed", {"e1": [(0, 0, 2, 2)], "e2": [(0, 1, 1, 1)]})
    target = side("die Klimapolitik scheiterte", {"a": [(0, 0, 1, 1)]})
    projection = project([aligned(source, "0-0 1-1 2-1 3-2")], target)
    assert (chains(projection), fates(projection)) == ([["die Klimapolitik"]], {Fate.MATCHED: 1, Fate.MERGED: 1})


def test_a_pronoun_becomes_a_zero_only_where_the_language_drops_it():
    sources, target = [aligned(SHE_LEFT, "0-0 1-1 | 1-0 2-1")], side(HA_SALIDO, {"a": [(0, 0, 0, 0)]})
    projection = project(sources, target, ["subject"])
    assert chains(projection) == [["Ana", "nsubj of salido"]]
    assert str(projection.document.sentences[1].empty_nodes[0].id) == "0.1"
    assert fates(project(sources, target)) == {Fate.MATCHED: 1, Fate.UNLINKED: 1}


def test_a_pronoun_is_not_matched_to_the_verb_that_shows_its_person():
    target = side(HA_SALIDO, {"a": [(0, 0, 0, 0)], "b": [(1, 0, 0, 0)]})
    projection = project([aligned(SHE_LEFT, "0-0 1-1 | 0-0 1-0 2-1")], target, ["subject"])
    assert chains(projection) == [["Ana", "nsubj of salido"]]


def test_a_clitic_that_is_tagged_as_the_subject_is_no_mention_and_blocks_no_zero():
    text = f"Ana/PROPN/2/nsubj vino/VERB/0/root | Se/NOUN/2/nsubj fue/VERB/0/root/{FIN}"
    target = side(text, {"a": [(0, 0, 0, 0)], "b": [(1, 0, 0, 0)]})
    assert chains(project([aligned(SHE_LEFT, "0-0 1-1 | 2-1")], target, ["subject"])) == [["Ana", "nsubj of fue"]]


def test_a_possessor_is_not_matched_to_what_it_owns():
    source = side("her/PRON/2/nmod:poss arm/NOUN/0/root", {"e1": [(0, 0, 0, 0)]})
    target = side("den/DET/2/det Arm/NOUN/0/root", {"a": [(0, 0, 1, 1)]})
    assert fates(project([aligned(source, "0-0 1-1")], target)) == {Fate.UNLINKED: 1}


def test_a_clause_is_copied_and_not_matched_to_a_noun_phrase_in_it():
    source = side("He/PRON/4/nsubj is/AUX/4/cop a/DET/4/det hero/NOUN/0/root", {"e1": [(0, 0, 3, 3)]})
    target = side("Er/PRON/4/nsubj ist/AUX/4/cop ein/DET/4/det Held/NOUN/0/root", {"a": [(0, 2, 3, 3)]})
    assert chains(project([aligned(source, "0-0 1-1 2-2 3-3")], target)) == [["Er ist ein Held"]]


def test_a_name_is_copied_without_its_untranslated_title():
    source = side("Mr/PROPN/3/nsubj Putin/PROPN/1/flat spoke/VERB/0/root", {"e1": [(0, 0, 1, 0)]})
    assert chains(project([aligned(source, "1-0 2-1")], side("Putin/PROPN sprach/VERB"))) == [["Putin"]]


def test_a_relative_of_two_words_is_one_mention_and_a_comma_is_none():
    source = side("house/NOUN in/ADP which/PRON/0/obl/PronType=Rel", {"e1": [(0, 0, 0, 0), (0, 2, 2, 2)]})
    target = side(
        "casa/NOUN ,/PRON en/ADP la/PRON/0/obl/PronType=Rel que/PRON/0/obl/PronType=Rel",
        {"a": [(0, position, position, position) for position in (0, 1, 3, 4)]},
    )
    assert chains(project([aligned(source, "0-0 1-2 2-3 2-4")], target)) == [["casa", "que"]]


def test_a_relative_adverb_joins_its_noun():
    line = "town/NOUN/0/root where/ADV/5/advmod we/PRON/5/nsubj often/ADV/5/advmod meet/VERB/1/acl:relcl"
    target = side("ciudad/NOUN donde/ADV frecuentemente/ADV quedamos/VERB")
    sources = [aligned(side(line, {"e1": [(0, 0, 0, 0)]}), "0-0 1-1 3-2 4-3")]
    assert chains(project(sources, target)) == [["ciudad", "donde"]]


def test_the_subject_of_a_relative_clause_is_not_its_relative_pronoun():
    source = side("things/NOUN/0/root we/PRON/3/nsubj have/VERB/1/acl:relcl", {"e1": [(0, 1, 1, 1)]})
    target = side(f"cosas/NOUN/0/root que/PRON/3/nsubj/PronType=Rel tenemos/VERB/1/acl/{FIN}", {"a": [(0, 1, 1, 1)]})
    assert ["nsubj of tenemos"] in chains(project([aligned(source, "0-0 2-2")], target, ["subject"]))


SE_FUE = side(
    f"Ana/PROPN/2/nsubj vino/VERB/0/root | Se/PRON/2/nsubj fue/VERB/0/root/{FIN}",
    {"a": [(0, 0, 0, 0), (1, 0, 0, 0)]},
)


def test_a_word_that_seldom_translates_a_pronoun_is_a_particle():
    sources = [aligned(SHE_LEFT, "0-0 1-1 | 0-0 2-1")]
    linked, unlinked = (count_pronouns(each, SE_FUE) for each in (sources[0], aligned(SHE_LEFT, "0-0 1-1 | 2-1")))
    dropping = sum([count_pronouns(aligned(SHE_LEFT, "0-0 1-1 | 1-0 2-1"), side(HA_SALIDO))] * 60, Counter())
    assert find_particles(dropping + unlinked) == set()
    assert find_particles(sum([unlinked] * 20 + [linked] * 10, dropping)) == set()
    assert find_particles(sum([unlinked] * 30 + [linked], dropping)) == {"se"}
    assert chains(project(sources, SE_FUE, ["subject"])) == [["Ana", "Se"]]
    assert chains(project(sources, without_particles(SE_FUE, {"se"}), ["subject"])) == [["Ana", "nsubj of fue"]]


def test_a_subject_that_only_the_source_drops_is_no_particle():
    counts = count_pronouns(aligned(side(HA_SALIDO, {"e1": [(0, 0, 0, 0)]}), "0-0 1-1 | 0-1 1-2"), SHE_LEFT)
    assert find_particles(sum([counts] * 40, counts)) == set()


def test_a_particle_still_translates_a_reflexive():
    source = side(
        "Ana/PROPN/2/nsubj sees/VERB/0/root herself/PRON/2/obj/Reflex=Yes", {"e1": [(0, 0, 0, 0), (0, 2, 2, 2)]}
    )
    target = side("Ana/PROPN/2/nsubj sieht/VERB/0/root sich/PRON/2/obj/Reflex=Yes", {"a": [(0, 2, 2, 2)]})
    assert chains(project([aligned(source, "0-0 1-1 2-2")], without_particles(target, {"sich"}))) == [["Ana", "sich"]]


def test_objects_and_possessors_become_zeros():
    source = side(
        "His/PRON/2/nmod:poss wife/NOUN/3/nsubj saw/VERB/0/root him/PRON/3/obj", {"e1": [(0, 0, 0, 0), (0, 3, 3, 3)]}
    )
    target = side("A/DET/2/det felesége/NOUN/3/nsubj látta/VERB/0/root")
    projection = project([aligned(source, "1-1 2-2")], target, ["object", "possessor"])
    assert chains(projection) == [["nmod:poss of felesége", "obj of látta"]]


def test_a_source_zero_becomes_a_pronoun_or_a_zero():
    source = side(HA_SALIDO, {"e1": [(0, 0, 0, 0), Zero(1, 1, "nsubj", 0)]})
    assert chains(project([aligned(source, "0-0 1-1 | 0-1 1-2")], SHE_LEFT)) == [["Ana", "She"]]
    target = side(f"Ana/PROPN/2/nsubj venne/VERB/0/root | È/AUX/2/aux/{FIN} uscita/VERB/0/root")
    assert chains(project([aligned(source, "0-0 1-1 | 0-0 1-1")], target, ["subject"])) == [["Ana", "nsubj of uscita"]]


def test_a_pronoun_without_a_link_is_found_under_its_verb():
    target = side("Ana/PROPN/2/nsubj kam/VERB/0/root | Sie/PRON/2/nsubj ging/VERB/0/root", {"b": [(1, 0, 0, 0)]})
    assert chains(project([aligned(SHE_LEFT, "0-0 1-1 | 2-1")], target)) == [["Ana", "Sie"]]


def test_a_shared_subject_gives_a_zero_and_an_unexplained_verb_is_marked():
    source = side("Ana/PROPN/2/nsubj came/VERB/0/root and/CCONJ/4/cc left/VERB/2/conj", {"e1": [(0, 0, 0, 0)]})
    target = side(
        f"Ana/PROPN/2/nsubj vino/VERB/0/root/{FIN} y/CCONJ/4/cc salió/VERB/2/conj/{FIN} creo/VERB/2/parataxis/{FIN}"
    )
    projection = project([aligned(source, "0-0 1-1 2-2 3-3")], target, ["subject"])
    assert chains(projection) == [["Ana", "nsubj of salió"]]
    assert [word.form for word in projection.document.sentences[0].words if "Zero=Unknown" in word.misc] == ["creo"]


def test_relatives_are_recovered_and_a_verbs_own_reflexive_is_not():
    source = side("the/DET/2/det man/NOUN/0/root rejoicing/VERB/2/acl", {"e1": [(0, 0, 2, 1)]})
    target = side(
        "der/DET/2/det Mann/NOUN/0/root der/PRON/5/nsubj/PronType=Rel sich/PRON/5/obj/Reflex=Yes freut/VERB/2/acl",
        {"a": [(0, 0, 4, 1), (0, 2, 2, 2), (0, 3, 3, 3)]},
    )
    assert chains(project([aligned(source, "0-0 1-1 2-4")], target)) == [["der Mann der sich freut", "der"]]


def test_a_mention_that_the_source_lacks_has_no_confidence_and_a_spare_one_is_left_out():
    target = side(
        "Ana kam heute an",
        {"a": [(0, 0, 0, 0)], "b": [(0, 2, 2, 2)], "c": [Draft(Span(0, 3, 3, 3), "c", (SPARE_CANDIDATE,))]},
    )
    document = project([aligned(side("Ana came", {"e1": [(0, 0, 0, 0)]}), "0-0 1-1")], target).document
    assert [certainty(entity.mentions[0], "conf") for entity in document.entities] == [1, 0]


def test_nouns_that_the_source_does_not_link_stay_apart():
    target = side("Hunde/NOUN bellen | Hunde/NOUN beißen", {"a": [(0, 0, 0, 0), (1, 0, 0, 0)]})
    projection = project([aligned(side("Dogs bark | Dogs bite"), "0-0 1-1 | 0-0 1-1")], target)
    assert chains(projection) == [["Hunde"], ["Hunde"]]


def test_doubtful_pairs_are_masked_and_keep_their_place():
    source = side("a b c d e | f g h i j | k l m n o | p | ", {"e1": [(line, 0, 0, 0) for line in range(4)]})
    target = side("v w x y z | f g h i j | q r s t u v w |  | z")
    projection = project([aligned(source, "0-0 1-1 2-2 3-3 | 0-0 1-1 2-2 | 0-0 | | ")], target)
    assert projection.masked == {1: "untranslated", 2: "few links", 3: "empty", 4: "no source sentence"}
    assert fates(projection) == {Fate.COPIED: 1, Fate.MASKED: 3}
    assert projection.document.sentences[2].comment("masked") == "few links"


def test_bridges_and_split_antecedents_need_both_ends():
    bridged = Draft(Span(0, 3, 3, 3), "e4", bridges=(Bridge("e1", "part"), Bridge("e3")))
    entities = {"e1": [(0, 0, 0, 0)], "e2": [(0, 1, 1, 1)], "e3": [(0, 2, 2, 2)], "e4": [bridged]}
    source = side("a b c d", entities, split_antecedents={"e4": ["e1", "e2", "e3"]})
    [first, second, last] = parse_conllu(
        format_conllu([project([aligned(source, "0-0 1-1 3-2")], side("x y z")).document])
    )[0].entities
    assert last.mentions[0].bridges == (Bridge(first.id, "part"),)
    assert last.split_antecedents == (first.id, second.id)


def test_several_sources_vote_by_weight():
    together = side("a b c", {"e1": [(0, 0, 0, 0), (0, 1, 1, 1)]})
    apart = side("a b c", {"e1": [(0, 0, 0, 0), (0, 2, 2, 2)], "e2": [(0, 1, 1, 1)]})
    target = side("x y z")

    def voted(*weights):
        sources = [
            aligned(source, "0-0 1-1 2-2", weight) for source, weight in zip((together, apart), weights, strict=True)
        ]
        return chains(project(sources, target))

    assert voted(2, 1) == [["x", "y", "z"]]
    assert voted(1, 2) == [["x", "z"], ["y"]]


def test_dropping_is_judged_from_the_corpus():
    counts = count_pronouns(aligned(SHE_LEFT, "0-0 1-1 | 1-0 2-1"), side(HA_SALIDO))
    spoken = count_pronouns(aligned(SHE_LEFT, "0-0 1-1 | 0-0 1-1 2-2"), SHE_LEFT)
    assert drop_rates(counts + spoken + spoken + spoken) == {"subject": 0.25}
    assert dropped_arguments(counts) == set()
    assert dropped_arguments(sum([counts] * 30, spoken)) == {"subject"}
    assert dropped_arguments(sum([spoken] * 30, counts)) == set()


def test_pronouns_that_poor_links_lose_are_not_taken_for_dropped():
    counts = count_pronouns(aligned(SHE_LEFT, "1-1 | 2-1"), side(HA_SALIDO))
    assert drop_rates(counts) == {"subject": 1}
    assert dropped_arguments(sum([counts] * 30, counts)) == set()


def test_an_unknown_argument_is_refused():
    with pytest.raises(InputError, match="subject, object, possessor"):
        ProjectionSettings(dropped=frozenset({"verb"}))


@st.composite
def random_sides(draw):
    position = st.integers(0, 5)
    word = st.tuples(
        st.sampled_from(["PRON", "NOUN", "VERB", "AUX"]),
        st.integers(0, 6).map(str),
        st.sampled_from(["nsubj", "obj", "nmod:poss", "conj", "aux", "xcomp"]),
        st.sampled_from(["_", FIN]),
    )
    line = " ".join("/".join([draw(st.sampled_from("abc")), *draw(word)]) for _ in range(6))
    span = st.lists(position, min_size=3, max_size=3).map(sorted).map(lambda at: (0, at[0], at[2], at[1]))
    place = span | st.builds(Zero, st.just(0), position, st.just("nsubj"), position, st.none())
    return side(line, draw(st.dictionaries(st.sampled_from(["e1", "e2", "e3"]), st.lists(place, max_size=4))))


random_links = st.sets(st.tuples(st.integers(0, 5), st.integers(0, 5)), min_size=2).map(
    lambda links: " ".join(f"{i}-{j}" for i, j in sorted(links))
)


@given(
    st.lists(st.builds(aligned, random_sides(), random_links), min_size=1, max_size=2),
    random_sides(),
    st.sampled_from(["match", "links"]),
)
def test_every_mention_has_one_fate_and_the_result_is_valid(sources, target, method):
    projection = project(sources, target, ["subject", "object"], method)
    expected = [(number, m) for number, s in enumerate(sources) for e in s.analysis.entities for m in e.mentions]
    assert Counter((outcome.source, outcome.mention) for outcome in projection.outcomes) == Counter(expected)
    written = {mention for entity in projection.document.entities for mention in entity.mentions}
    assert all((outcome.target in written) != outcome.fate.is_lost for outcome in projection.outcomes)
    assert not validator_errors([projection.document])
