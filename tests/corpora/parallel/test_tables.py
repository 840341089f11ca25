import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpora import InputError
from corpora.parallel import read_parallel
from corpora.parallel.tables import read_table

EXPECTED = {"doc1": (["A", "B"], ["a", "b"]), "doc2": (["C"], ["c"])}


@pytest.mark.parametrize(
    "table",
    [
        "A\ta\nB\tb\n\nC\tc\n",
        "My corpus\t\nSecond edition\n\t\nA\ta\nB\tb\n\nC\tc\n",
        "A\ta\t\nB\tb\t\n\t\t\nC\tc\t\n",
        "\ufeffen\tde\r\nA\ta\r\nB\tb\r\n\t\r\nC\tc",
        "My corpus\n\n DE \tEN-GB\tscore\na\tA\t1\nb\tB\t1\n\nc\tC\t1\n",
        "Source;Target\nA;a\nB;b\n;\nC;c\n",
        '"en","de"\n"A","a"\n"B","b"\n\n"C","c"\n',
        '"A"\t"a"\n"B"\t"b"\n\n"C"\t"c"\n',
        "en\tde\nA\ta\nB\tb\nen\tde\nC\tc\n",
        "doc_id\ten\tde\ndoc1\tA\ta\n\n\tB\tb\ndoc2\tC\tc\n",
    ],
)
def test_tables_as_people_save_them(write, texts, table):
    assert texts(write("c.tsv", table)) == EXPECTED


def test_without_a_header_the_name_may_give_the_order(write, texts):
    assert texts(write("news.de-en.tsv", "a\tA\n")) == {"doc1": (["A"], ["a"])}


def test_an_empty_cell_keeps_its_place(write, texts):
    assert texts(write("c.tsv", "A\t\n\tb\nC\tc\n")) == {"doc1": (["A", "", "C"], ["", "b", "c"])}


@pytest.mark.parametrize(
    "sentences",
    [['"Go', "on", 'now"'], ['"Go."', "He went."], ['"Go," he said.', '"Now, please."'], ['A 5" nail', "bent"]],
)
def test_quotation_marks_of_the_text_are_kept(write, texts, sentences):
    assert texts(write("c.tsv", "".join(f"{s}\tx\n" for s in sentences))) == {
        "doc1": (sentences, ["x"] * len(sentences))
    }


def test_a_quoted_cell_may_hold_a_tab(write, texts):
    assert texts(write("c.tsv", '"A\tB"\ta\n')) == {"doc1": (["A B"], ["a"])}


@settings(max_examples=80, derandomize=True, deadline=None)
@given(
    st.lists(st.tuples(*[st.text('a",;\n', max_size=4).map(lambda middle: f"x{middle}x")] * 2), min_size=1, max_size=3),
    st.sampled_from("\t,;"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_what_a_spreadsheet_writes_comes_back(tmp_path_factory, rows, separator, quoting):
    table = io.StringIO()
    csv.writer(table, delimiter=separator, quoting=quoting).writerows([("en", "de"), *rows])
    path = tmp_path_factory.mktemp("table") / "c.tsv"
    path.write_bytes(table.getvalue().encode())
    assert [row[:2] for row in read_table(path, "en", "de")] == [
        tuple(cell.replace("\n", " ") for cell in row) for row in rows
    ]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("A\ta\nB b\n", r"c\.tsv:2: .*1 column"),
        ("1\tA\ta\n", r"c\.tsv:1: .*header"),
        ("A,a\n", "no tabs"),
        ("en\tfr\nA\ta\n", "names the columns en, fr"),
        ("document\tde\nx\ta\n", "names the columns document, de"),
        ("en\tde\nA\t\nB\t\n", "no row has both"),
        ("German\tEnglish\na\tA\n", "Name them en and de"),
        ('en,de\nA,a\n"B,b\n', r"c\.tsv:3: .*quoted"),
        ("en\tde\n", "no parallel text"),
    ],
)
def test_unclear_tables_are_refused(write, table, message):
    with pytest.raises(InputError, match=message):
        read_parallel(write("c.tsv", table), "en", "de")
