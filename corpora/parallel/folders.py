"""A file for each document and language, paired by name."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from corpora.errors import InputError
from corpora.files import read_lines
from corpora.parallel.bitext import Bitext, Notify, bitext_from_rows, is_blank, one_to_one
from corpora.parallel.line_aligned import read_rows
from corpora.parallel.names import document_name, without_language
from corpora.parallel.two_files import read_two_files
from corpora.reading import is_plain_text

FilePairs = dict[str, tuple[Path, Path]]


def by_document_name(folder: Path, files: list[Path], language: str) -> dict[str, Path]:
    named: dict[str, Path] = {}
    for path in files:
        name = (path.parent.relative_to(folder) / without_language(document_name(path.name), language)).as_posix()
        if named.setdefault(name, path) != path:
            raise InputError(f"{named[name]} and {path} are both the document '{name}'. Remove or rename one.")
    return named


def pair_files(source: dict[str, Path], target: dict[str, Path], notify: Notify) -> FilePairs:
    lone = [
        path for ours, theirs in ((source, target), (target, source)) for n, path in ours.items() if n not in theirs
    ]
    names = [name for name in source if name in target]
    if lone and not names:
        raise InputError(
            f"Neither {lone[0]} nor any other file has a translation of the same name. "
            "Name a document and its translation alike, apart from the language code."
        )
    if lone:
        notify(f"Files without a translation of the same name are left out: {len(lone):,}, such as {lone[0]}.")
    return {name: (source[name], target[name]) for name in names}


def read_file_pairs(pairs: FilePairs, by_line: bool, notify: Notify) -> Iterator[Bitext]:
    deque(_bitexts(pairs, by_line, notify), maxlen=0)  # a dry run, so that a fault in the last file shows at once
    return _bitexts(pairs, by_line, notify)


def _bitexts(pairs: FilePairs, by_line: bool, notify: Notify) -> Iterator[Bitext]:
    for name, (source, target) in pairs.items():
        if not (is_plain_text(source) and is_plain_text(target)):
            yield from (replace(bitext, name=name) for bitext in read_two_files(source, target, by_line, notify))
            continue
        lines = list(read_lines(source)), list(read_lines(target))
        ours, theirs = ([line for line in side if not is_blank(line)] for side in lines)  # empty lines part paragraphs
        if not (ours and theirs):
            notify(f"{target if ours else source} holds no text, so that document is left out.")
        elif not by_line:
            yield Bitext(name, ours, theirs, None)
        elif len(ours) == len(theirs) and (len(lines[0]) != len(lines[1]) or len(ours) == len(lines[0])):
            yield Bitext(name, ours, theirs, one_to_one(len(ours)))
        else:
            yield bitext_from_rows(name, [row for row in read_rows(source, target) if not row.is_empty])
