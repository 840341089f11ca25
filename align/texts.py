"""The sentences of files to be aligned, kept as the user split them, so that indices refer to those files."""

import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from corpora import Document, InputError, is_plain_text, read_lines, sentence_text
from corpora.parallel.bitext import Segment, Side
from corpora.parallel.line_aligned import read_rows
from corpora.parallel.two_files import read_two_files

WordPair = tuple[list[str], list[str]]
Numbered = list[tuple[int, str]]  # a document's sentences, each with its line, or its position in an annotated file


def read_word_pairs(source: Path, target: Path | None) -> Iterator[WordPair]:
    """A pair for each line of a plain source; for annotated files, each sentence, and an empty pair between documents.

    Without `target`, each line of `source` holds both sides.
    """
    if target is None:
        return (_both_sides(line, f"{source}:{number}") for number, line in enumerate(read_lines(source), 1))
    if is_plain_text(source) and is_plain_text(target):
        rows = ((_words(row.source), _words(row.target)) for row in read_rows(source, target))
        with_source = (pair for pair in rows if pair[0])
        return (next(with_source) if line.strip() else ([], []) for line in read_lines(source))
    return _annotated_pairs(source, target)


def read_unaligned(source: Path, target: Path) -> Iterator[tuple[Numbered, Numbered]]:
    """The two sides of each document."""
    source_numbers, target_numbers = _numbers(source), _numbers(target)
    for bitext in read_two_files(source, target, by_line=False, notify=lambda _: None):
        yield (
            [(next(source_numbers), _text(segment)) for segment in _segments(bitext.source)],
            [(next(target_numbers), _text(segment)) for segment in _segments(bitext.target)],
        )


def _both_sides(line: str, place: str) -> WordPair:
    """Two tab-separated columns, perhaps with links in a third, or fast_align's `source ||| target`."""
    sides = line.split("|||" if "|||" in line else "\t")
    if not line.strip():
        return [], []
    if len(sides) not in (2, 3) or (len(sides) == 3 and not re.fullmatch(r"[0-9\s.:?psPS-]*", sides[2])):
        raise InputError(
            f"{place}: this line is not a sentence and its translation. Part the two with a tab or |||, "
            "or give the translation as a second file."
        )
    return sides[0].split(), sides[1].split()


def _annotated_pairs(source: Path, target: Path) -> Iterator[WordPair]:
    previous_ends_document = False
    for bitext in read_two_files(source, target, by_line=True, notify=lambda _: None):
        if bitext.sentence_pairs is None:
            raise InputError(f"{source} and {target} differ in their sentences. Align those first, with --sentences.")
        if previous_ends_document:
            yield [], []
        yield from zip(map(_words, _segments(bitext.source)), map(_words, _segments(bitext.target)), strict=True)
        previous_ends_document = isinstance(bitext.source, Document) or isinstance(bitext.target, Document)


def _numbers(path: Path) -> Iterator[int]:
    return (number for number, line in enumerate(read_lines(path)) if line.strip()) if is_plain_text(path) else count()


def _segments(side: Side) -> list[Segment]:
    return list(side.sentences if isinstance(side, Document) else side)


def _words(segment: Segment) -> list[str]:
    return segment.split() if isinstance(segment, str) else segment.forms


def _text(segment: Segment) -> str:
    return " ".join(segment.split()) if isinstance(segment, str) else sentence_text(segment)
