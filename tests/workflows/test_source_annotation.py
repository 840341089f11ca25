from dataclasses import replace
from itertools import islice, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpora import Entity, InputError, Mention, NodeId, SentencePair, document_from_words, write_conllu
from corpora.parallel import DocumentPair, read_parallel
from workflows.source_annotation import annotator, regrouped


def document(*lines):
    return document_from_words([line.split() for line in lines])


def line_by_line(source):
    pairs = tuple(SentencePair((index,), (index,)) for index in range(len(source.sentences)))
    return DocumentPair(source, source, pairs)


def annotated_file(tmp_path, *lines):
    mention = Mention(0, (NodeId(1),), NodeId(1))
    write_conllu([replace(document(*lines), entities=(Entity("e1", (mention,)),))], tmp_path / "source.conllu")
    return tmp_path / "source.conllu"


def test_documents_match_across_tokenisation_and_sentence_breaks(tmp_path):
    path = annotated_file(tmp_path, "Ann 's -LRB- new -RRB- dog ran .", "It fell , and rose .", "* *", "The end")
    with annotator(path) as annotate:
        pair = annotate(line_by_line(document("Ann’s (new) dog ran.", "", "It fell,", "and rose.", "**", "The end")))
        assert annotate(line_by_line(document("Another text"))) is None
    assert pair.source.entities
    assert [(each.source, each.target) for each in pair.sentence_pairs] == [
        ((0,), (0,)),
        ((), (1,)),
        ((1,), (2, 3)),
        ((2,), (4,)),
        ((3,), (5,)),
    ]


@given(st.lists(st.sampled_from(["a", "bc", "."]), min_size=1, max_size=12), st.data())
def test_regrouped_pairs_hold_every_sentence_once_and_the_same_letters(words, data):
    def cut():
        cuts = sorted({0, len(words)} | data.draw(st.sets(st.integers(0, len(words)))))
        return document_from_words([words[start:end] for start, end in pairwise(cuts)])

    def letters(side, indices):
        return "".join(form for index in indices for form in side.sentences[index].forms).replace(".", "")

    old, new = cut(), cut()
    pairs = regrouped(line_by_line(old).sentence_pairs, old, new)
    assert [index for pair in pairs for index in pair.source] == list(range(len(new.sentences)))
    assert [index for pair in pairs for index in pair.target] == list(range(len(old.sentences)))
    assert all(letters(new, pair.source) == letters(old, pair.target) for pair in pairs)


def test_a_file_without_coreference_is_refused(tmp_path):
    write_conllu([document("Plain words")], tmp_path / "plain.conllu")
    with pytest.raises(InputError, match="holds no coreference"), annotator(tmp_path / "plain.conllu"):
        pass


def test_the_shared_tasks_annotation_matches_its_corpus(shared_data):
    folder = shared_data / "parallel" / "news-commentary"
    with annotator(folder / "en-de.first200.berkeley.conll.xz") as annotate:
        for pair in islice(read_parallel(folder / "en-de", "en", "de"), 20):
            assert annotate(pair).sentence_pairs == pair.sentence_pairs
