"""Documents from any file or folder that a user brings."""

import re
from collections.abc import Iterator
from dataclasses import replace
from enum import StrEnum
from itertools import chain, islice
from pathlib import Path

from corpora.conll2012 import BEGIN, read_conll2012
from corpora.conllu_reader import read_conllu
from corpora.document import Document
from corpora.errors import InputError
from corpora.files import plain_name, read_lines
from corpora.jsonlines import read_jsonlines
from corpora.ontonotes import read_ontonotes
from corpora.parsing import parse_document, parse_text
from corpora.text import document_from_text

_TELLING_LINES = 200
_CONLLU_LINE = re.compile(r"\d+(?:[-.]\d+)?(?:\t[^\t]*){9}$|#\s*(?:newdoc\b|sent_id\s*=|global\.Entity\s*=)")
_COLUMNS_LINE = re.compile(r"\d+\t(?:[^\t]*\t){3}|\S+\s+\d+\s+\d+\s.*\s(?:-|\(\d+\)?)$")
_NOT_DATA = re.compile(r"(?i)\.|(?:readme|licen[cs]e)\b")


class Format(StrEnum):
    CONLLU = "conllu"
    CONLL2012 = "conll"
    JSONLINES = "jsonlines"
    ONTONOTES = "ontonotes"
    TEXT = "text"


_SUFFIXES = {
    ".conllu": Format.CONLLU,
    ".conll": Format.CONLL2012,
    ".jsonl": Format.JSONLINES,
    ".jsonlines": Format.JSONLINES,
    ".coref": Format.ONTONOTES,
    ".txt": Format.TEXT,
}


def format_by_name(path: str | Path) -> Format | None:
    """The format that a file's suffix stands for."""
    suffix = plain_name(path).suffix.lower()
    return Format.CONLL2012 if suffix.endswith("_conll") else _SUFFIXES.get(suffix)  # as in .v4_gold_conll


def read_documents(path: str | Path, *, lang: str | None = None, parse: bool = False) -> Iterator[Document]:
    """Streams the documents of a file or a folder. `lang` guides tokenising, and `parse` adds Stanza's trees."""
    for _, document in read_with_formats(path, lang=lang, parse=parse):
        yield document


def is_plain_text(path: str | Path) -> bool:
    """Whether `read_documents` would take the file, or any file of the folder, for running text."""
    return any(file_format(file) is Format.TEXT for file in document_files(path))


def file_format(path: Path) -> Format:
    """A pipe can be read only once, so it is not looked into: it is CoNLL-U unless its name says otherwise."""
    if path.exists() and not path.is_file():
        return format_by_name(path) or Format.CONLLU
    return _format(list(islice(read_lines(path), _TELLING_LINES)), path)


def read_with_formats(
    path: str | Path, *, lang: str | None = None, parse: bool = False
) -> Iterator[tuple[Format, Document]]:
    """Each document with the format that it came in."""
    if parse and not lang:
        raise InputError("Parsing needs the language of the text. Add --lang, as in --lang de.")
    path = Path(path)
    for file in document_files(path):
        name = plain_name(file.name).stem
        if file != path:
            name = file.relative_to(path).with_name(name).as_posix()
        lines = read_lines(file)
        start = list(islice(lines, _TELLING_LINES))
        found = _format(start, file)
        for document in _read(found, chain(start, lines), file, name, lang, parse):
            if parse and lang and found is not Format.TEXT:
                document = parse_document(document, lang, keep_words=True)
            yield found, document if document.id or file == path else replace(document, id=name)


def document_files(path: str | Path) -> list[Path]:
    """The file itself, or the files in and below a folder: the annotated ones or, if there are none, all its text."""
    path = Path(path)
    if not path.is_dir():
        return [path]
    files = [
        file
        for file in sorted(path.rglob("*"), key=_natural_order)
        if file.is_file() and not any(map(_NOT_DATA.match, file.relative_to(path).parts))
    ]
    annotated = [file for file in files if format_by_name(file) not in (None, Format.TEXT)]
    files = annotated or [file for file in files if format_by_name(file)] or files
    if not files:
        raise InputError(f"{path} has no files to read. Name a file, or a folder that holds some.")
    return files


def _natural_order(path: Path) -> list[str]:
    """doc2 comes before doc10."""
    return [re.sub(r"\d+", lambda digits: digits[0].zfill(20), part) + "\0" + part for part in path.parts]


def _format(start: list[str], path: Path) -> Format:
    """Content counts before the name: `.conll`, `.key` and `.txt` are used for several formats."""
    lines = [line.strip(" ") for line in start if line.strip()]
    first = next((line for line in lines if not line.startswith("#")), "")
    if any(map(BEGIN.match, lines)):
        return Format.CONLL2012
    if any(map(_CONLLU_LINE.match, lines)):
        return Format.CONLLU
    if first.startswith("<DOC DOCNO"):
        return Format.ONTONOTES
    if re.match(r'\{\s*"\w+"\s*:', first) or plain_name(path).suffix.lower() == ".json":
        return Format.JSONLINES
    if first.startswith(("<?xml", "<tmx")):
        raise InputError(f"{path}: this is XML. Give its plain text, or pass TMX and XCES to `project run --corpus`.")
    named = format_by_name(path) or Format.TEXT
    if named is Format.TEXT and _COLUMNS_LINE.match(first) and all(map(_is_row, lines)):
        raise InputError(
            f"{path}: these columns are neither CoNLL-U (ten, with tabs) nor CoNLL-2012 (`#begin document`)."
        )
    if named is Format.TEXT and any("\0" in line for line in lines):
        raise InputError(f"{path}: this is not UTF-8 text. Save the file as UTF-8.")
    return named


def _is_row(line: str) -> bool:
    return line.startswith("#") or any(column.isdecimal() for column in line.split()[:3])


def _read(
    found: Format, lines: Iterator[str], path: Path, name: str, lang: str | None, parse: bool
) -> Iterator[Document]:
    match found:
        case Format.CONLLU:
            yield from read_conllu(lines, str(path))
        case Format.CONLL2012:
            yield from read_conll2012(lines, str(path), name)
        case Format.JSONLINES:
            yield from read_jsonlines(lines, str(path), name)
        case Format.ONTONOTES:
            yield from read_ontonotes(lines, path)
        case Format.TEXT:
            if (text := "\n".join(lines)).strip():
                yield parse_text(text, lang, name) if parse and lang else document_from_text(text, lang, name)
