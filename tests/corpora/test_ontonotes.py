"""The files here are written from the format's description; none of their text is from OntoNotes."""

import pytest

from corpora import InputError, read_documents, with_placeholder_trees
from tests.corpora.helpers import chains, validator_errors


def ident(chain, text):
    return f'<COREF ID="{chain}" TYPE="IDENT">{text}</COREF>'


def appos(role, text):
    return f'<COREF ID="9" TYPE="APPOS" SUBTYPE="{role}">{text}</COREF>'


APPOSITION = f"{appos('HEAD', 'Ana Ruiz')} , {appos('ATTRIB', 'the head of R-AMP-D')} ,"
ENGLISH = f"""<DOC DOCNO="nw/demo/00/demo_0001@0001@demo@nw@en@on">
<TEXT PARTNO="000">
{ident(1, APPOSITION)} was hired {ident(1, "*-1")} .
{ident(2, "The plan 0 " + ident(1, "she") + " made *T*-2")} seems {ident(2, "*PRO*")} to suit {ident(1, "her")}
</TEXT>
<TEXT PARTNO="001">
{appos("HEAD", ident(1, "It"))} works
</TEXT>
</DOC>
"""
ENGLISH_TREES = """(TOP (S (NP-SBJ-1 (NP (NNP Ana) (NNP Ruiz)) (, ,)
                  (NP (NP (DT the) (NN head)) (PP (IN of) (NP (NN R&D)))) (, ,))
        (VP (VBD was) (VP (VBN hired) (NP (-NONE- *-1)))) (. .)))

(TOP (S (NP-SBJ (NP (DT The) (NN plan))
                (SBAR (WHNP-2 (-NONE- 0)) (S (NP-SBJ (PRP she)) (VP (VBD made) (NP (-NONE- *T*-2))))))
        (VP (VBZ seems) (S (NP-SBJ (-NONE- *PRO*)) (VP (TO to) (VP (VB suit) (NP (PRP her))))))))

(TOP (S (NP-SBJ (PRP It)) (VP (VBZ works))))
"""

ARABIC = f"""<DOC DOCNO="nw/demo/00/demo_0002@0002@demo@nw@ar@on">
<TEXT PARTNO="000">
وصل {ident(1, "وزير الصحة")} *ICH*-1
و- قرأ {ident(1, "*")} {ident(2, "كتاب " + ident(1, "-ه"))} *0* {ident(1, "*pro*")} سعيد
</TEXT>
</DOC>
"""
ARABIC_TREES = """
(TOP (S (VP (PV+PVSUFF_SUBJ:3MS وصل) (NP-SBJ (NOUN وزير) (NP (DET+NOUN الصحة))) (PP (-NONE- *ICH*-1)))))
(TOP (S (CONJ و-) (VP (PV+PVSUFF_SUBJ:3MS قرأ) (NP-SBJ (-NONE- *)) (NP-OBJ (NOUN كتاب) (NP (POSS_PRON_3MS -ه)))
  (SBAR (-NONE- *0*) (S (NP-SBJ (-NONE- *pro*)) (ADJP-PRD (ADJ سعيد)))))))
"""


def read(folder, coref, trees):
    (folder / "a.coref").write_text(coref, encoding="utf-8")
    if trees:
        (folder / "a.parse").write_text(trees, encoding="utf-8")
    return list(read_documents(folder))


def heads(document):
    found = [(m.sentence, m.head) for entity in document.entities for m in entity.mentions if not m.is_zero]
    return [document.sentences[sentence].words[head.word - 1].form for sentence, head in found]


def zeros(document):
    return [(str(node.id), node.deps) for sentence in document.sentences for node in sentence.empty_nodes]


def test_english_chains_appositions_and_traces(tmp_path):
    first, second = read(tmp_path, ENGLISH, ENGLISH_TREES)
    assert (first.id, second.id) == ("nw/demo/00/demo_0001", "nw/demo/00/demo_0001-part001")
    assert chains(first) == {
        "e1": ["Ana Ruiz , the head of R&D ,", "10.1", "she", "her"],
        "a9": ["Ana Ruiz", "the head of R&D"],
        "e2": ["The plan she made"],
    }
    assert [m.attributes for m in first.entities[1].mentions] == [(("appos", "head"),), (("appos", "attrib"),)]
    assert heads(first) == ["Ruiz", "she", "her", "Ruiz", "head", "plan"]
    assert zeros(first) == [("10.1", "10:obj")]
    assert validator_errors([with_placeholder_trees(first), with_placeholder_trees(second)]) == []


def test_a_chain_keeps_the_span_that_it_shares_with_an_apposition(tmp_path):
    [entity] = read(tmp_path, ENGLISH, ENGLISH_TREES)[1].entities
    assert (entity.id, entity.mentions[0].attributes) == ("e1", (("also", "a9"), ("appos", "head")))


def test_arabic_dropped_subjects_and_clitics(tmp_path):
    [document] = read(tmp_path, ARABIC, ARABIC_TREES)
    assert chains(document) == {"e1": ["وزير الصحة", "2.1", "ه", "4.1"], "e2": ["كتاب ه"]}
    assert zeros(document) == [("2.1", "2:nsubj"), ("4.1", "5:nsubj")]
    assert heads(document) == ["وزير", "ه", "كتاب"]
    assert document.sentences[1].comment("text") == "وقرأ كتابه سعيد"
    assert validator_errors([with_placeholder_trees(document)]) == []


@pytest.mark.parametrize(
    ("coref", "trees", "message"),
    [
        (ENGLISH, None, r"a\.parse is missing"),
        (ENGLISH.replace("was hired", "hired"), ENGLISH_TREES, r"coref:3 has 11 tokens, but .*parse:1 has 12"),
        (ENGLISH, ENGLISH_TREES.rpartition("(TOP")[0], "coref:7: .* has no tree"),
        (ENGLISH, ENGLISH_TREES[:-3], "parse:9: this tree is never closed"),
        (ENGLISH.replace("her</COREF>", "her"), ENGLISH_TREES, "coref:4: a <COREF> is never closed"),
        (ENGLISH.replace("works", "works</COREF>"), ENGLISH_TREES, "coref:7: </COREF> closes nothing"),
        (ENGLISH.rpartition("</TEXT>")[0], ENGLISH_TREES, "has no </TEXT>"),
    ],
    ids=range(7),
)
def test_a_fault_is_named(coref, trees, message, tmp_path):
    with pytest.raises(InputError, match=message):
        read(tmp_path, coref, trees)
