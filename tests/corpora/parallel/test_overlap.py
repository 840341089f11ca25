from dataclasses import replace
from itertools import islice

import pytest

from corpora import MultiwordToken, document_from_words, read_documents, sample_corpus
from corpora.parallel import OverlapGuard, read_parallel

STORIES = [story.splitlines() for story in (sample_corpus() / "parallel.de").read_text("utf-8").split("\n\n")]
NOTICE = ["Alle Rechte vorbehalten. Nachdruck nur mit schriftlicher Genehmigung des Verlags und seiner Erben."]


def document(lines, id="training"):
    return document_from_words([line.split() for line in lines], id)


@pytest.fixture(scope="module")
def guard():
    return OverlapGuard(document(story + NOTICE, f"gold{number}") for number, story in enumerate(STORIES[:4]))


@pytest.mark.parametrize(
    "lines",
    [
        STORIES[1],
        [" ".join(STORIES[1]).upper()],
        [" ".join(line) for line in STORIES[1]],
        [line.replace(",", " & quot ; -LRB- ") for line in STORIES[1]],
        STORIES[1][2:4],
        STORIES[8] + STORIES[9] + STORIES[1] + STORIES[10],
    ],
    ids=["same", "one line in capitals", "by character", "escaped", "an excerpt", "inside a longer text"],
)
def test_gold_text_is_found_in_any_form(guard, lines):
    assert guard.overlapping(document(lines)) == "gold1"


def test_a_long_passage_is_enough():
    guard = OverlapGuard([document(STORIES[0] + STORIES[1] + STORIES[2], "gold")])
    assert guard.overlapping(document(STORIES[5] + STORIES[1] + STORIES[6])) == "gold"


def test_other_text_with_a_shared_notice_or_sentence_is_kept(guard):
    assert not any(guard.overlapping(document(story + NOTICE + STORIES[0][1:2])) for story in STORIES[4:])


def test_long_boilerplate_of_several_gold_documents_is_no_leak():
    footer = STORIES[19]
    guard = OverlapGuard(document(STORIES[n] + STORIES[n + 1] + footer, f"gold{n}") for n in (0, 2, 4))
    assert guard.overlapping(document(STORIES[10] + STORIES[11] + footer)) is None


def test_multiword_tokens_count_as_they_were_written():
    gold = document(["in dem Haus"], "gold")
    sentence = replace(gold.sentences[0], multiword_tokens=(MultiwordToken(1, 2, "im"),))
    assert OverlapGuard([replace(gold, sentences=(sentence,))]).overlapping(document(["Im Haus."])) == "gold"


def test_no_gold_and_no_text(guard):
    assert OverlapGuard([]).overlapping(document(STORIES[0])) is None
    assert guard.overlapping(document(["..."])) is None


@pytest.mark.parametrize(("language", "leaks"), [("de", 3), ("ru", 4)])
def test_the_leaks_of_the_corbon_release(shared_data, language, leaks):
    guard = OverlapGuard(read_documents(shared_data / "gold" / f"{language}_corbon"))
    pairs = read_parallel(shared_data / "parallel" / "news-commentary" / f"en-{language}", "en", language)
    found = [id for pair in islice(pairs, 100) if (id := guard.overlapping(pair.target))]
    assert len(found) == len(set(found)) == leaks
