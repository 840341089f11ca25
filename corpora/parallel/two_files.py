"""A file and its translation, each of them plain text or annotated (CoNLL-U and the like)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from corpora.document import Document
from corpora.errors import InputError
from corpora.files import read_lines
from corpora.parallel.bitext import Bitext, Notify, Row, Segment, Side, bitexts_from_rows, one_to_one
from corpora.parallel.line_aligned import ALIGN_SENTENCES, first_difference, read_blocks, read_rows, scan
from corpora.reading import is_plain_text, read_documents


@dataclass(frozen=True, slots=True)
class _Outline:
    """The documents of one file: their numbers of sentences, and their ids if the file is annotated."""

    path: Path
    sizes: list[int]
    ids: list[str]
    has_entities: bool = False

    @property
    def is_undivided(self) -> bool:
        return len(self.sizes) == 1 and not self.has_entities

    def read(self) -> Iterator[Side]:
        return read_documents(self.path) if self.ids else read_blocks(self.path)


def read_two_files(source_path: Path, target_path: Path, by_line: bool, notify: Notify) -> Iterator[Bitext]:
    if by_line and is_plain_text(source_path) and is_plain_text(target_path):
        return bitexts_from_rows(read_rows(source_path, target_path), notify)
    source, target = _outline(source_path), _outline(target_path)
    _check_order(source, target)
    if not by_line:
        return _unaligned(source, target)
    if source.is_undivided and target.is_undivided and source.sizes == target.sizes:
        return bitexts_from_rows(map(Row, _segments(source), _segments(target)), notify)
    if source.sizes == target.sizes:
        sides = source.read(), target.read()
    elif source.ids and (dealt := _deal(target, source.sizes)):
        sides = source.read(), dealt
    elif target.ids and (dealt := _deal(source, target.sizes)):
        sides = dealt, target.read()
    elif source.ids and len(source.ids) == len(target.ids):  # annotated files make no promise of lines in step
        notify(f"{source_path} and {target_path} differ in their sentences, so these are aligned first.")
        return _unaligned(source, target)
    else:
        raise InputError(
            f"{source_path} has {sum(source.sizes):,} sentences and {target_path} has {sum(target.sizes):,}, and they "
            f"are out of step. {first_difference(source.sizes, target.sizes)} {ALIGN_SENTENCES}"
        )
    return (Bitext("", ours, theirs, one_to_one(len(_sentences(ours)))) for ours, theirs in zip(*sides, strict=True))


def _outline(path: Path) -> _Outline:
    if is_plain_text(path):
        return _Outline(path, scan(path).sizes, ids=[])
    sizes, ids, has_entities = [], [], False
    for document in read_documents(path):
        sizes.append(len(document.sentences))
        ids.append(document.id)
        has_entities |= bool(document.entities)
    if not ids:
        raise InputError(f"{path} holds no sentences. Check that it is the right file.")
    return _Outline(path, sizes, ids, has_entities)


def _check_order(source: _Outline, target: _Outline) -> None:
    if source.ids != target.ids and sorted(source.ids) == sorted(target.ids):
        ours, theirs = next(pair for pair in zip(source.ids, target.ids, strict=True) if pair[0] != pair[1])
        raise InputError(
            f"{source.path} has the document {ours} where {target.path} has {theirs}. "
            "Put the documents of both files in the same order."
        )


def _unaligned(source: _Outline, target: _Outline) -> Iterator[Bitext]:
    """Documents pair up in order. Opposite a single document, empty lines only part paragraphs."""
    if len(source.sizes) == len(target.sizes):
        return (Bitext("", ours, theirs, None) for ours, theirs in zip(source.read(), target.read(), strict=True))
    single, other = sorted((source, target), key=lambda outline: len(outline.sizes))
    if len(single.sizes) == 1 and not other.ids:
        ours, theirs = (next(side.read()) if side is single else list(_segments(side)) for side in (source, target))
        return iter([Bitext("", ours, theirs, None)])
    raise InputError(
        f"{source.path} has {len(source.sizes):,} documents and {target.path} has {len(target.sizes):,}. Sentences are "
        "aligned within documents, so both files need the same ones. In plain text, an empty line ends a document."
    )


def _deal(follower: _Outline, sizes: list[int]) -> Iterator[Side] | None:
    """Deals out the sentences of a file to the documents of its annotated counterpart, if their numbers allow it."""
    if follower.ids:
        fits = follower.is_undivided and follower.sizes[0] == sum(sizes)
        return _chunks(_segments(follower), sizes) if fits else None
    layout = scan(follower.path)
    starts = [0]
    for size in sizes:
        starts.append(starts[-1] + size + 1)
    # Empty lines may part the documents, stand for sentences that have no translation, or do both.
    separators = {start - 1 for start in starts[1:]}
    if layout.end <= starts[-1] - 1 <= layout.lines and not any(separators.intersection(b) for b in layout.blocks):
        return _chunks((line for at, line in enumerate(read_lines(follower.path)) if at not in separators), sizes)
    if layout.end <= sum(sizes) <= layout.lines and len(layout.blocks) != len(sizes):
        return _chunks(read_lines(follower.path), sizes)
    if sum(follower.sizes) == sum(sizes) and 1 in (len(sizes), len(follower.sizes)):
        return _chunks(_segments(follower), sizes)
    return None


def _chunks(segments: Iterator[Segment], sizes: list[int]) -> Iterator[Side]:
    return (list(islice(segments, size)) for size in sizes)


def _segments(outline: _Outline) -> Iterator[Segment]:
    return (segment for side in outline.read() for segment in _sentences(side))


def _sentences(side: Side) -> Sequence[Segment]:
    return side.sentences if isinstance(side, Document) else side
