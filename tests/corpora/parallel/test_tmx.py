import gzip

import pytest

from corpora import InputError
from corpora.parallel import read_parallel, safe_xml


def unit(document="", **segments):
    prop = f'<prop type="x-document">{document}</prop>' if document else ""
    variants = (f'<tuv xml:lang="{code.replace("_", "-")}"><seg>{text}</seg></tuv>' for code, text in segments.items())
    return f"<tu>{prop}{''.join(variants)}</tu>\n"


def tmx(*units, prologue=""):
    return f"{prologue}<tmx version='1.4'><header/><body>\n{''.join(units)}</body></tmx>"


BEAR = tmx(unit(en="A bear", de="Ein Bär"))


@pytest.mark.parametrize(
    "content",
    [
        BEAR,
        BEAR.encode("utf-16"),
        ("<?xml version='1.0' encoding='ISO-8859-1'?>" + BEAR).encode("latin-1"),
        '<!DOCTYPE tmx SYSTEM "tmx14.dtd">' + BEAR,
        BEAR.replace("<tmx ", "<tmx xmlns='http://www.lisa.org/tmx14' "),
        BEAR.replace("xml:lang", "lang"),
        tmx(unit(fr="Un ours", DE_at="\n  Ein\n  Ba&#x308;r ", EN_US="A bear"), unit(fr="Fin")),
        tmx(unit(en="A <bpt i='1'>&lt;b></bpt>bear<ept i='1'>&lt;/b></ept>", de="<hi>Ein</hi> <![CDATA[Bär]]>")),
    ],
)
def test_memories_as_tools_export_them(write, texts, content):
    assert texts(write("c.tmx", content)) == {"doc1": (["A bear"], ["Ein Bär"])}


def test_documents_and_missing_translations(write, texts):
    content = tmx(unit("x", en="A"), unit("x", en="B", de="b"), unit("y", en="C", de="c"))
    assert texts(write("c.tmx.gz", gzip.compress(content.encode()))) == {
        "x": (["A", "B"], ["", "b"]),
        "y": (["C"], ["c"]),
    }


def test_a_memory_without_documents_is_cut(write, texts):
    assert list(texts(write("c.tmx", tmx(*[unit(en="A", de="a")] * 51)))) == ["doc1", "doc2"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (tmx(unit(en="A", fr="a")), "languages are: en, fr"),
        (tmx(unit(en="A & B", de="a")), r"c\.tmx:2: this is not well-formed"),
        (BEAR[:-8], "not well-formed"),
        ("<?xml version='1.0' encoding='unheard-of'?>" + BEAR, "encoding"),
        (tmx(unit(en="&b;", de="a"), prologue='<!DOCTYPE tmx [<!ENTITY a "x"><!ENTITY b "&a;&a;">]>'), "entities"),
        (tmx(unit(en="<hi>" * 200 + "</hi>" * 200, de="a")), "nested more than 100"),
    ],
)
def test_bad_memories_are_refused(write, content, message):
    with pytest.raises(InputError, match=message):
        read_parallel(write("c.tmx", content), "en", "de")


def test_an_external_entity_is_not_read(write):
    prologue = f'<!DOCTYPE tmx [<!ENTITY note SYSTEM "{write("note.txt", "private").as_uri()}">]>'
    with pytest.raises(InputError, match="entities"):
        read_parallel(write("c.tmx", tmx(unit(en="&note;", de="a"), prologue=prologue)), "en", "de")


def test_an_endless_segment_is_refused(write):
    content = tmx(unit(en="a" * 2 * safe_xml.LARGEST_ELEMENT, de="a"))
    with pytest.raises(InputError, match="more than 4 MiB"):
        read_parallel(write("c.tmx.gz", gzip.compress(content.encode(), 1)), "en", "de")
