"""Tables with a sentence and its translation in each row: TSV, and CSV as spreadsheets save it."""

import csv
import re
from collections.abc import Iterator
from itertools import islice, takewhile
from pathlib import Path
from typing import NamedTuple

from corpora.errors import InputError
from corpora.files import plain_name, read_lines
from corpora.parallel.bitext import Row
from corpora.parallel.languages import find_language, is_language_code

_HEADER_WITHIN = 20  # lines: room for a title and notes above it
_SEPARATORS = "\t;,|"
_SOURCE_LABELS, _TARGET_LABELS = ("source", "src"), ("target", "tgt", "trg", "translation")
_DOCUMENT_LABEL = re.compile(r"doc(ument)?[ _-]?(id|name)?|file[ _-]?(name)?")
_CELL_PATTERN = r'"(?:[^"]++|"")*+"|[^"\t\n]*+'
_CELL = re.compile(rf"({_CELL_PATTERN})(?:\t|$)")
_QUOTED_ROW = re.compile(rf"(?:{_CELL_PATTERN})(?:\t(?:{_CELL_PATTERN}))*+")


class _Columns(NamedTuple):
    separator: str
    source: int
    target: int
    document: int | None = None
    header: tuple[str, ...] = ()
    skipped_lines: int = 0  # the header and whatever stands above it

    @property
    def width(self) -> int:
        return len(self.header) or 2


def read_table(path: Path, source_lang: str, target_lang: str) -> Iterator[Row]:
    columns = _find_columns(path, source_lang, target_lang)
    if not any(row.source and row.target for row in _rows(path, columns, source_lang, target_lang)):
        raise InputError(f"{path} holds no parallel text: no row has both a sentence and its translation.")
    return _rows(path, columns, source_lang, target_lang)


def _rows(path: Path, columns: _Columns, source_lang: str, target_lang: str) -> Iterator[Row]:
    document = ""
    for number, cells in _records(path, columns):
        if not any(cells) or tuple(cells[: columns.width]) == columns.header:
            yield Row("", "", document)
        elif len(cells) <= max(columns.source, columns.target) or any(cells[columns.width :]):
            raise InputError(
                f"{path}:{number}: this row has {len(cells)} column(s), not {columns.width}. Give every row the same "
                f"columns; if there are more than two, name them in a header: document, {source_lang}, {target_lang}."
            )
        else:
            if columns.document is not None and columns.document < len(cells):
                document = cells[columns.document] or document  # spreadsheets often name only a group's first row
            yield Row(cells[columns.source], cells[columns.target], document)


def _find_columns(path: Path, source_lang: str, target_lang: str) -> _Columns:
    opening = list(islice(read_lines(path), _HEADER_WITHIN))
    present = [separator for separator in _SEPARATORS if any(separator in line for line in opening)]
    for number, line in enumerate(opening, 1):
        for separator in present:
            header = tuple(cell.strip().strip('"').strip() for cell in line.rstrip(separator).split(separator))
            labels = [cell.lower() for cell in header]
            source = _find_column(labels, source_lang, _SOURCE_LABELS)
            target = _find_column(labels, target_lang, _TARGET_LABELS)
            if source is not None and target is not None and source != target:
                document = next((at for at, label in enumerate(labels) if _DOCUMENT_LABEL.fullmatch(label)), None)
                return _Columns(separator, source, target, document, header, number)
    return _columns_without_header(path, opening, source_lang, target_lang)


def _columns_without_header(path: Path, opening: list[str], source_lang: str, target_lang: str) -> _Columns:
    rows = [[cell.strip() for cell in line.split("\t")] for line in opening]
    if all(len(row) == 1 for row in rows):
        raise InputError(
            f"{path} has no tabs, and no header that names the columns {source_lang} and {target_lang}. "
            "Separate each sentence from its translation with a tab, or add that header."
        )
    above = list(takewhile(lambda row: not any(row[1:]), rows))
    first = rows[len(above)] if len(above) < len(rows) else []
    if any(_is_label(cell, (source_lang, target_lang)) for cell in first):
        raise InputError(
            f"{path}: the header names the columns {', '.join(first)}. Name them {source_lang} and {target_lang}."
        )
    title = len(above) if above and first and not any(above[-1]) else 0  # set apart by an empty row
    is_reversed = f"{target_lang}-{source_lang}".lower() in plain_name(path).stem.lower().split(".")
    return _Columns("\t", source=int(is_reversed), target=int(not is_reversed), skipped_lines=title)


def _is_label(cell: str, languages: tuple[str, str]) -> bool:
    label = cell.strip('"').lower()
    return label in ("english", *_SOURCE_LABELS, *_TARGET_LABELS) or any(
        find_language(language, [label]) is not None and is_language_code(label) for language in languages
    )


def _find_column(labels: list[str], language: str, synonyms: tuple[str, ...]) -> int | None:
    position = find_language(language, labels)
    return position if position is not None else next((labels.index(s) for s in synonyms if s in labels), None)


def _records(path: Path, columns: _Columns) -> Iterator[tuple[int, list[str]]]:
    """The cells of each row below the header, with the number of its first line."""
    lines = islice(read_lines(path), columns.skipped_lines, None)
    number = columns.skipped_lines + 1
    if columns.separator == "\t" and not _has_quoting(path, columns):
        yield from enumerate(([cell.strip() for cell in line.split("\t")] for line in lines), number)
        return
    reader = csv.reader(
        (f"{line}\n" for line in lines), delimiter=columns.separator, strict=True, skipinitialspace=True
    )
    try:
        for cells in reader:
            yield number, [" ".join(cell.split("\n")).strip() for cell in cells]
            number = columns.skipped_lines + reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"{path}:{number}: this row cannot be read ({error}). Close each quoted cell, and double the quotes in it."
        ) from None


def _has_quoting(path: Path, columns: _Columns) -> bool:
    """Whether the quotation marks of a TSV are a spreadsheet's. In most TSV files they belong to the sentences."""
    kinds: set[tuple[bool, bool]] = set()  # of the cells of text: (is quoted, holds a comma)
    is_needed = is_ragged = False
    record, is_open = "", False  # the lines of a row so far, and whether they end inside a quoted cell
    for line in islice(read_lines(path), columns.skipped_lines, None):
        record += line
        is_ragged |= '"' in record and line.count("\t") + 1 != columns.width
        is_open ^= line.count('"') % 2 == 1
        if is_open:
            if len(record) > csv.field_size_limit():
                return False
            record += "\n"
            continue
        if '"' in record and not _QUOTED_ROW.fullmatch(record):
            return False
        cells = _CELL.findall(record)
        is_needed |= any('""' in cell[1:-1] for cell in cells)
        texts = (cells[at] for at in (columns.source, columns.target) if at < len(cells) and cells[at])
        kinds.update((text.startswith('"'), "," in text) for text in texts)
        record = ""
    quotes_all = all(is_quoted for is_quoted, _ in kinds)
    quotes_commas = kinds == {(True, True), (False, False)}
    return not is_open and (is_needed or is_ragged or quotes_all or quotes_commas)
