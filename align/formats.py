"""Alignments as text, counted from 0: word links in the Pharaoh format, and sentence pairs in Vecalign's."""

import re
from collections.abc import Iterable, Sequence
from itertools import accumulate
from pathlib import Path

from corpora import Alignment, InputError, Link, SentencePair, read_lines

POSSIBLE = 0.5  # the score of a link that is marked as possible rather than sure

_LINK = re.compile(r"([0-9]{1,9})([-?ps])([0-9]{1,9})(?:-([ps])|:(0(?:\.[0-9]+)?|1(?:\.0+)?))?", re.IGNORECASE)
_SENTENCE_PAIR = re.compile(r"\[([0-9, ]*)\] ?: ?\[([0-9, ]*)\](?::.*)?")

Sizes = Sequence[tuple[int, int]]  # the numbers of source and target words in each sentence pair


def format_links(links: Iterable[Link], scores: bool = False) -> str:
    return " ".join(f"{link.source}-{link.target}" + (f":{link.score:.2f}" if scores else "") for link in links)


def format_sentence_pair(pair: SentencePair) -> str:
    return f"{list(pair.source)}:{list(pair.target)}"


def read_sentence_pairs(path: str | Path) -> Alignment:
    """Lines such as `[8, 9]:[10]`, as Vecalign writes them. A score after a second colon is passed over."""
    pairs = []
    for number, line in enumerate(read_lines(path), 1):
        if match := _SENTENCE_PAIR.fullmatch(line.strip()):
            source, target = (tuple(map(int, re.findall("[0-9]{1,9}", side))) for side in match.groups())
            pairs.append(SentencePair(source, target))
        elif line.strip():
            raise InputError(f"{path}:{number}: this is no sentence pair. Write line numbers from 0, as [8, 9]:[10].")
    return tuple(pairs)


def read_links(path: str | Path) -> list[tuple[Link, ...]]:
    """Each line's links: sure (`1-2`, `1-2-S`), possible (`1?2`, `1p2`, `1-2-P`) or scored (`1-2:0.85`).

    Tab-separated columns before the links, such as an id or the two sentences, are passed over.
    """
    return [_parse_line(line, f"{path}:{number}") for number, line in enumerate(read_lines(path), 1)]


def read_document_links(path: str | Path, documents: Sequence[Sizes]) -> list[list[tuple[Link, ...]]]:
    """The links of each document's sentence pairs, checked against their sizes.

    The file has a line for each pair, with or without empty lines between documents.
    """
    lines = read_links(path)
    starts = _document_starts(lines, [len(sizes) for sizes in documents])
    if starts is None:
        raise InputError(
            f"{path} has {len(lines):,} lines of links, but the text has {sum(map(len, documents)):,} sentence pairs. "
            "Give one line for each pair, empty where it has no links, and one empty line or none between documents."
        )
    for start, sizes in zip(starts, documents, strict=True):
        for index, size in enumerate(sizes, start):
            _check_range(lines[index], *size, f"{path}:{index + 1}")
    return [lines[start : start + len(sizes)] for start, sizes in zip(starts, documents, strict=True)]


def _document_starts(lines: list[tuple[Link, ...]], counts: list[int]) -> list[int] | None:
    """An empty line is a pair without links, or parts two documents. A reading fits if it leaves no link out."""
    filled = [index for index, line in enumerate(lines) if line]
    readings = [list(accumulate((count + gap for count in counts), initial=0))[:-1] for gap in (1, 0)]
    if len(filled) == sum(counts) and all(counts):
        readings.append([filled[start] for start in readings[1]])
    for starts in readings:
        used = {index for start, count in zip(starts, counts, strict=True) for index in range(start, start + count)}
        if used.issuperset(filled) and max(used, default=-1) < len(lines):
            return starts
    return None


def _parse_line(line: str, place: str) -> tuple[Link, ...]:
    columns = line.split("\t")
    fields = line.split()
    if not all(map(_LINK.fullmatch, fields)):
        fields = columns[-1].split()
    scores: dict[tuple[int, int], float] = {}
    for field in fields:
        if not (match := _LINK.fullmatch(field)):
            raise InputError(
                f"{place}: {field[:40]!r} is not a link. Write i-j for a sure link, i?j for a possible one, "
                "or i-j:0.85 with a score from 0 to 1, and separate links by spaces."
            )
        source, mark, target, label, given = match.groups()
        score = float(given) if given else POSSIBLE if (label or mark) in "?pP" else 1.0
        words = int(source), int(target)
        scores[words] = max(score, scores.get(words, 0.0))
    return tuple(Link(*words, score) for words, score in sorted(scores.items()))


def _check_range(links: Iterable[Link], source_words: int, target_words: int, place: str) -> None:
    for link in links:
        if link.source >= source_words or link.target >= target_words:
            raise InputError(
                f"{place}: the link {link.source}-{link.target} lies outside its sentences, which have "
                f"{source_words} and {target_words} words. Count words from 0, put the source first, and "
                "align the same tokens as the text has."
            )
