"""Two text files with one sentence a line, and perhaps a Moses `.ids` file."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, zip_longest
from pathlib import Path

from corpora.errors import InputError
from corpora.files import read_lines
from corpora.parallel.bitext import Row, is_blank
from corpora.parallel.names import document_name

ALIGN_SENTENCES = "If the sentences do not correspond one to one, they need sentence alignment: add --align-sentences."
_SHIFTED_DOCUMENTS = 3  # this many in a row, alike on both sides but starting on different lines, are no accident


@dataclass(frozen=True, slots=True)
class Layout:
    """Where a file has text. A block is a range of line numbers, from 0, between empty lines."""

    path: Path
    blocks: list[range]
    lines: int

    @property
    def sizes(self) -> list[int]:
        return [len(block) for block in self.blocks]

    @property
    def end(self) -> int:
        """The number of lines, without the empty ones at the end."""
        return self.blocks[-1].stop


def scan(path: Path) -> Layout:
    blocks, lines = [], 0
    for blank, run in groupby(map(is_blank, read_lines(path))):
        start, lines = lines, lines + sum(1 for _ in run)
        if not blank:
            blocks.append(range(start, lines))
    if not blocks:
        raise InputError(f"{path} holds no text. Give a file with one sentence a line.")
    return Layout(path, blocks, lines)


def read_blocks(path: Path) -> Iterator[list[str]]:
    """The runs of lines between empty lines."""
    return (list(run) for blank, run in groupby(read_lines(path), is_blank) if not blank)


def read_rows(source_path: Path, target_path: Path) -> Iterator[Row]:
    """The lines side by side, after checking that they stay in step to the end."""
    source, target = scan(source_path), scan(target_path)
    if source.sizes == target.sizes:  # the same documents, however many empty lines part them on either side
        for source_block, target_block in zip(read_blocks(source_path), read_blocks(target_path), strict=True):
            yield from map(Row, source_block, target_block)
            yield Row("", "")
    elif source.end > target.lines or target.end > source.lines or _is_shifted(source, target):
        raise _out_of_step(source, target)
    else:
        yield from map(Row, read_lines(source_path), read_lines(target_path))


def read_rows_with_ids(source_path: Path, target_path: Path, ids_path: Path) -> Iterator[Row]:
    """Each line of `ids_path` starts with the name of the document of the same line in the other two."""
    source, target, ids = scan(source_path), scan(target_path), scan(ids_path)
    if source.end > target.lines or target.end > source.lines:
        raise _out_of_step(source, target)
    if not max(source.end, target.end) <= ids.end <= min(source.lines, target.lines):
        raise InputError(
            f"{ids_path} has {ids.end:,} lines, but {source_path} and {target_path} have "
            f"{max(source.end, target.end):,}. Use the .ids file that came with them, or remove it."
        )
    for names, lines in groupby(
        zip(read_lines(source_path), read_lines(target_path), read_lines(ids_path), strict=False),
        lambda line: line[2].split("\t")[:2] if line[2].count("\t") > 2 else line[2].split("\t")[:1],
    ):
        name = document_name(names[0])
        yield from (Row(source_line, target_line, name) for source_line, target_line, _ in lines)
        yield Row("", "")  # the next document may have the same name in another folder, or another translation


def _is_shifted(source: Layout, target: Layout) -> bool:
    """Whether a line is missing on one side, and another further down on the other, so that the totals agree."""
    starts = {block.start for block in target.blocks}
    pairs = zip(source.blocks, target.blocks, strict=False)
    shifted = (len(ours) == len(theirs) and ours.start not in starts for ours, theirs in pairs)
    return any(is_shifted and len(list(run)) >= _SHIFTED_DOCUMENTS for is_shifted, run in groupby(shifted))


def _out_of_step(source: Layout, target: Layout) -> InputError:
    return InputError(
        f"{source.path} has {source.end:,} lines and {target.path} has {target.end:,}, and they are out of step. "
        f"{first_difference(source.sizes, target.sizes, source.blocks)} {ALIGN_SENTENCES}"
    )


def first_difference(source_sizes: list[int], target_sizes: list[int], blocks: list[range] | None = None) -> str:
    """Names the first document whose sides differ in length, with its line if the source's `blocks` are known."""
    sizes = enumerate(zip_longest(source_sizes, target_sizes, fillvalue=0))
    index, (ours, theirs) = next((index, pair) for index, pair in sizes if pair[0] != pair[1])
    place = f" (from line {blocks[index].start + 1:,})" if blocks and ours else ""
    return f"The first to differ is document {index + 1:,}{place}, with {ours:,} sentences against {theirs:,}."
