import textwrap
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpora import (
    document_from_text,
    document_from_words,
    is_tokenised,
    parse_conllu,
    sentence_from_line,
    sentence_text,
    with_placeholder_trees,
    word_offsets,
)
from tests.corpora.helpers import columns, validator_errors

STORY = "Zoë left the café at noon and went to see Dr. Adams in Lyon. She wasn't late.\n\nHe was."


def sentences(text, lang=None):
    return [sentence.comment("text") for sentence in document_from_text(text, lang).sentences]


@pytest.mark.parametrize(
    ("lang", "line", "words"),
    [
        ("en", "Mr. Lee's dog can't, and I’d've gone.", "Mr. Lee 's dog ca n't , and I ’d 've gone ."),
        ("en-GB", "A well-known e-mail cannot cost $1,000.50!", "A well - known e-mail can not cost $ 1,000.50 !"),
        (
            "en",
            "See https://example.org/a-b?c=1, or ask a-b@example.org.",
            "See https://example.org/a-b?c=1 , or ask a-b@example.org .",
        ),
        ("en", 'J. Doe (of the U.S.) said "no..." to No. 5', 'J. Doe ( of the U.S. ) said " no ... " to No. 5'),
        (None, "It's the girls' turn", "It 's the girls ' turn"),
        ("de", "Am 3. Mai kam z.B. die US-Regierung.", "Am 3. Mai kam z.B. die US-Regierung ."),
        ("fr", "L'homme qu'elle voit aujourd'hui", "L' homme qu' elle voit aujourd'hui"),
        ("es", "¿Vino la Sra. Ruiz?", "¿ Vino la Sra. Ruiz ?"),
        ("ru", "«Кто-то пришёл», — сказал он.", "« Кто-то пришёл » , — сказал он ."),
        ("hi", "वह किताब पढ़ती है।", "वह किताब पढ़ती है ।"),
        ("fa", "او می\u200cرود، نه؟", "او می\u200cرود ، نه ؟"),
        ("zh", "她在2020年买了iPhone。", "她 在 2020 年 买 了 iPhone 。"),
        ("ja", "コーヒーを飲む", "コーヒー を 飲 む"),
        ("th", "ที่นี่ดี", "ที่ นี่ ดี"),
        ("bo", "བོད་སྐད།", "བོད ་ སྐད །"),
        ("ko", "그녀는 왔다.", "그녀는 왔다 ."),
        ("xx", "ok👩‍👩‍👧!", "ok 👩‍👩‍👧 !"),
    ],
)
def test_words_in_many_scripts(lang, line, words):
    sentence = sentence_from_line(line, lang)
    assert sentence.forms == unicodedata.normalize("NFC", words).split()
    assert sentence_text(sentence) == unicodedata.normalize("NFC", line)


@pytest.mark.parametrize("tokenised", [False, True])
@pytest.mark.parametrize("word", ["\u200b", "\u200c", "\ufeff", "\ufffd", "</s>", "[SEP]"])
def test_a_word_that_encoders_dislike_stays_one_word(word, tokenised):
    assert sentence_from_line(f"a {word} b", "en", tokenised).forms == ["a", word, "b"]


def test_given_words_are_never_split_again():
    assert document_from_words([["Hà Nội", "don't"], []]).sentences[0].forms == ["Hà Nội", "don't"]


def test_tokenised_text_is_recognised_and_kept():
    lines = ["Mr. Lee ’ s well-known dog barked , twice .", "LYON . It left .", "Good ."]
    assert is_tokenised(lines)
    assert is_tokenised(["她 来 了 。"])
    assert not any(map(is_tokenised, [["Quoi ? Il vient ; oui !"], ["她来了。"], ["Wait . . . yes, no, so."], []]))
    assert [s.forms for s in document_from_text("\n".join(lines)).sentences] == [line.split() for line in lines]
    assert sentences("She left . He stayed .") == ["She left .", "He stayed ."]


@pytest.mark.parametrize(
    ("lang", "expected"),
    [
        ("en", ["Dr. Adams left at 5 p.m. today.", '"Why?" she asked.', '"Go."', "So did I.", "Fine!"]),
        ("en", ["it was late.", "she left."]),
        ("de", ["Er kam am 3. Mai.", "„Gut.“", "Sie ging."]),
        ("fr", ["Il dit : « Viens ! »", "Elle vient."]),
        ("hi", ["वह आई।", "वह गया।"]),
        ("ar", ["هل جاء؟", "نعم."]),
    ],
)
def test_sentence_boundaries(lang, expected):
    assert sentences(" ".join(expected), lang) == expected


def test_sentences_without_spaces_between_them():
    assert sentences("他说：“走。”她走了。“好！”", "zh") == ["他说：“走。”", "她走了。", "“好！”"]


def test_a_title_is_a_sentence_and_wrapped_lines_are_joined():
    body = STORY.replace("\n\n", " ")
    assert sentences("A visit\n" + textwrap.fill(body, 30)) == sentences("A visit\n" + body)
    assert sentences("A visit\n" + body)[:1] == ["A visit"]
    assert sentences("no full stops here\nnor here") == ["no full stops here", "nor here"]


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + STORY,
        STORY.replace("\n", "\r\n") + "\r\n",
        "\n\n" + STORY.replace("\n\n", "\n \n\n\n"),
        unicodedata.normalize("NFD", STORY),
        STORY.replace(" at ", "\u2028at\x85").replace(" to ", "\x0cto\t"),
    ],
    ids=["bom", "crlf", "empty lines", "nfd", "odd spaces"],
)
def test_the_way_text_was_saved_changes_neither_words_nor_their_characters(saved):
    document = document_from_text(saved, "en")
    assert document == document_from_text(STORY, "en")
    found = [[unicodedata.normalize("NFC", saved[a:b]) for a, b in spans] for spans in word_offsets(document, saved)]
    assert found == [sentence.forms for sentence in document.sentences]


def test_offsets_in_multiword_tokens():
    rows = ["1-2 im", "1 in", "2 dem", "3-4 dámelo", "3 dáme", "4 lo"]
    [document] = parse_conllu(columns("\n".join(row + " _" * 8 for row in rows)))
    assert word_offsets(document, " im dámelo") == [[(1, 3), (1, 3), (4, 8), (8, 10)]]
    with pytest.raises(ValueError, match="does not have the word 'im'"):
        word_offsets(document, "another text")


pieces = st.sampled_from([" ", "\n", ".", "'s", "n't", "-", "A", "é", "\u0301", "。", "”", "#", "_", "\ufeff", "\x1f"])


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.lists(pieces | st.text(max_size=3), max_size=20).map("".join), st.sampled_from([None, "en", "fr", "de"]))
def test_any_text_gives_valid_corefud_with_all_its_characters(text, lang):
    document = with_placeholder_trees(document_from_text(text, lang, id="my file/1"))
    spelled = "".join(form for sentence in document.sentences for form in sentence.forms)
    assert spelled == "".join(unicodedata.normalize("NFC", text.removeprefix("\ufeff")).split())
    assert [len(spans) for spans in word_offsets(document, text)] == [len(s.words) for s in document.sentences]
    assert validator_errors([document, document]) == []
