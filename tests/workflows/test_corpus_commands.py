"""`project convert`, `project check` and `project stats`."""

import json

import pytest

from corpora import InputError, Statistics, corpus_statistics, parse_conllu, read_documents
from corpora.conversion import convert
from corpora.validation import check_file
from tests.corpora.helpers import chains, conllu
from tests.corpora.test_conll2012_and_jsonlines import CORBON
from tests.corpora.test_conllu import RICH


@pytest.fixture
def save(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


def test_mixed_inputs_become_one_valid_file(project, save, tmp_path):
    inputs = [save("a.txt", "She left."), save("b.conll", CORBON.replace("(3)", "(3)|(5)")), save("c.conllu", RICH)]
    out = tmp_path / "all.conllu.gz"
    result = project("convert", *map(str, inputs), "-o", str(out))
    assert (result.returncode, result.stdout) == (0, "")
    assert "documents: 3; words: 16; mentions merged with another on the same span: 1" in result.stderr
    result = project("check", str(out))
    assert (result.returncode, result.stdout) == (0, f"{out}: valid\n")


def test_conllu_is_converted_without_a_change(project, save):
    assert project("convert", str(save("a.conllu", RICH)), "-o", "/dev/stdout", "--to", "conllu").stdout == RICH


@pytest.mark.parametrize("name", ["out.conll", "out.jsonl"])
def test_zeros_are_lost_only_on_request(name, project, save, tmp_path):
    arguments = ["convert", str(save("a.conllu", RICH)), "-o", str(tmp_path / name)]
    result = project(*arguments)
    assert (result.returncode, "--lossy" in result.stderr, (tmp_path / name).exists()) == (2, True, False)
    assert "zeros left out: 1; discontinuous mentions shortened: 1" in project(*arguments, "--lossy").stderr
    [document] = read_documents(tmp_path / name)
    assert list(chains(document).values()) == [["Zoë"], ["Hà Nội"], ["dem Café"], ["Sie selbst", "Sie"]]


def test_convert_refuses_what_would_lose_data(save, tmp_path):
    text = save("a.txt", "She left.")
    with pytest.raises(InputError, match="no format to write"):
        convert([text], tmp_path / "out.xml")
    with pytest.raises(InputError, match="is also an input"):
        convert([text], text, "conllu")
    with pytest.raises(InputError, match=r"empty\.txt has no words"):
        convert([text, save("empty.txt", "\n")], tmp_path / "out.conllu")


def test_check_names_the_line_and_fails(project, save):
    path = save("a.conllu", conllu("_", "Entity=(e1-PER-1)"))
    result = project("check", str(path))
    assert result.returncode == 1
    assert result.stdout.startswith(f"{path}:6: error: ")
    assert result.stdout.endswith(f"[spurious-entity-type]\n{path}: invalid (errors: 1, warnings: 0)\n")


ONE = conllu("Entity=(e1--1)")
NESTED_GAPS = ["Entity=(e1[1/2]--1)", "Entity=(e1[1/2]--1)", "_", "Entity=(e1[2/2]--1)", "Entity=(e1[2/2]--1)"]


@pytest.mark.parametrize(
    ("text", "line", "rule"),
    [
        (ONE + ONE.replace("s1", "s2").replace("= d", "= other"), 11, "entity-across-documents"),
        (ONE + conllu("_").replace("s1", "s2"), 11, "repeated-document-id"),
        (conllu("Bridge=e1<e1|Entity=(e1--1)"), 5, "bridge-to-itself"),
        (conllu("Bridge=e7<e1|Entity=(e1--1)"), 5, "unreadable"),
        (conllu(*NESTED_GAPS), 6, "ambiguous-mention-parts"),
        (ONE.replace("\n", "\r\n"), 6, "non-unix-newline"),
        ("", 0, "empty-file"),
    ],
    ids=lambda value: "" if "\n" in str(value) else None,
)
def test_check_finds_what_the_validator_misses_or_the_reader_forgives(text, line, rule, save):
    assert [problem[:2] for problem in check_file(save("a.conllu", text))] == [(line, rule)]


def test_check_looks_at_coreference_even_where_the_tree_is_bad(save):
    text = conllu("_", "Entity=(e1--1").replace("0\troot", "2\tdep")
    assert {problem.rule for problem in check_file(save("a.conllu", text))} >= {"non-tree", "unreadable"}


def test_check_sends_other_formats_to_convert(save):
    with pytest.raises(InputError, match="project convert"):
        check_file(save("a.conll", CORBON))


def test_stats_prints_the_table_and_a_total(project, save):
    result = project("stats", str(save("a.conllu", RICH)), str(save("b.conll", CORBON)))
    rows = {" ".join(cells[:-3]): cells[-3:] for cells in map(str.split, result.stdout.splitlines()[1:])}
    assert rows["words"] == ["8", "5", "13"]
    assert rows["empty nodes"] == ["2", "0", "2"]
    assert rows["mentions per entity"] == ["1.50", "1.50", "1.50"]
    assert rows["mentions per 1,000 words"] == ["750.0", "600.0", "692.3"]
    assert rows["mentions of length 0"] == ["16.7%", "0.0%", "11.1%"]


def test_stats_as_json_without_singletons(project, save):
    result = project("stats", str(save("a.conllu", RICH)), "--json", "--no-singletons")
    total = Statistics.from_json(json.loads(result.stdout)["total"])
    assert total == corpus_statistics(parse_conllu(RICH), singletons=False)
    assert (total.entities, total.mention_lengths) == (2, (1, 2, 1, 0, 0, 0))
