"""What `project align` does: from files to files, with a score where there is gold."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from itertools import islice
from pathlib import Path
from typing import IO, Any, TypeVar

import align
from align.texts import Numbered, read_unaligned, read_word_pairs
from corpora import InputError, SentencePair, atomic_write
from corpora.files import plain_name
from corpora.parallel.line_aligned import ALIGN_SENTENCES

PAIRS_AT_ONCE = 500

Item = TypeVar("Item")


def align_words(
    source: Path,
    target: Path | None,
    out: Path | None,
    *,
    aligner_name: str,
    encoder: str | None,
    gold: Path | None,
    scores: bool,
    check: bool,
) -> align.AlignmentScore | None:
    align.aligner_encoder(aligner_name)
    try:
        # A first pass finds every fault in the files before the long work starts.
        sizes = [(len(ours), len(theirs)) for ours, theirs in read_word_pairs(source, target)]
    except InputError as error:
        raise InputError(str(error).replace(ALIGN_SENTENCES, "Align the sentences first, with --sentences.")) from None
    if not any(map(all, sizes)):
        raise InputError(f"{source} holds no sentence with a translation. Check that it is the right file.")
    key = align.read_document_links(gold, [_without_empty_end(sizes)])[0] if gold else None

    with _output(out, gold) as file:
        aligner = align.load_aligner(aligner_name, encoder)
        if check:
            opening = list(islice(filter(all, read_word_pairs(source, target)), PAIRS_AT_ONCE))
            align.check_translation(opening, aligner, override="--no-check")
        found = []
        pairs = iter(_with_progress(read_word_pairs(source, target), len(sizes), "sentence pairs"))
        while batch := list(islice(pairs, PAIRS_AT_ONCE)):
            lines = aligner.align(batch)
            if file:
                file.writelines(f"{align.format_links(links, scores)}\n" for links in lines)
            if key is not None:
                found += lines
    return None if key is None else align.score_links(key, found[: len(key)])


def align_sentences(
    source: Path, target: Path, out: Path | None, *, encoder: str | None, gold: Path | None
) -> align.AlignmentScore | None:
    """Writes pairs of line numbers, or the paired text itself if `out` is named as a TSV."""
    sizes = [(ours[-1][0], theirs[-1][0]) for ours, theirs in read_unaligned(source, target)]
    key = align.read_sentence_pairs(gold) if gold else None
    for pair in key or ():
        if max(pair.source, default=0) > sizes[-1][0] or max(pair.target, default=0) > sizes[-1][1]:
            raise InputError(
                f"{gold}: the pair {align.format_sentence_pair(pair)} lies past the end of the text. "
                "Count lines from 0, and put the source first."
            )
    as_text = out is not None and plain_name(out).suffix.lower() == ".tsv"

    with _output(out, gold) as file:
        aligner = align.SentenceAligner(encoder or align.SENTENCE_ENCODER)
        found: list[SentencePair] = []
        for ours, theirs in _with_progress(read_unaligned(source, target), len(sizes), "documents"):
            lines = [""] if found else []
            for pair in aligner.align_texts([text for _, text in ours], [text for _, text in theirs]):
                (source_lines, source_text), (target_lines, target_text) = (
                    _joined(ours, pair.source),
                    _joined(theirs, pair.target),
                )
                found.append(SentencePair(source_lines, target_lines))
                lines.append(f"{source_text}\t{target_text}" if as_text else align.format_sentence_pair(found[-1]))
            if file:
                file.writelines(f"{line}\n" for line in lines)
    return None if key is None else align.score_sentence_pairs([key], [tuple(found)])


def _joined(sentences: Numbered, indices: tuple[int, ...]) -> tuple[tuple[int, ...], str]:
    return tuple(sentences[index][0] for index in indices), " ".join(sentences[index][1] for index in indices)


def _without_empty_end(sizes: list[tuple[int, int]]) -> list[tuple[int, int]]:
    return sizes[: 1 + max(index for index, size in enumerate(sizes) if any(size))]


def _output(out: Path | None, gold: Path | None) -> AbstractContextManager[IO[Any] | None]:
    """Standard output takes the alignment, unless it is there for the score."""
    return atomic_write(out) if out else nullcontext(None if gold else sys.stdout)


def _with_progress(items: Iterable[Item], total: int, description: str) -> Iterator[Item]:
    from rich.console import Console
    from rich.progress import Progress

    with Progress(
        console=Console(stderr=True), transient=True, redirect_stdout=False, disable=not sys.stderr.isatty()
    ) as progress:
        yield from progress.track(items, total, description=description)
