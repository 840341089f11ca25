"""Parallel text in any format, as pairs of tokenised documents."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain
from pathlib import Path

from corpora.alignment import Alignment
from corpora.document import Document
from corpora.errors import InputError
from corpora.parallel.bitext import Bitext, Notify
from corpora.parallel.corbon import fetch_corbon
from corpora.parallel.locate import Corpus, Request, locate, locate_pair
from corpora.parallel.names import DocumentIds
from corpora.parallel.opus import fetch_opus
from corpora.parallel.side_builder import SideBuilder
from corpora.parsing import check_parser


@dataclass(frozen=True, slots=True)
class DocumentPair:
    """A document and its translation. `sentence_pairs` is None if the sentences still need aligning."""

    source: Document
    target: Document
    sentence_pairs: Alignment | None


def _ignore(notice: str) -> None:
    """The default for `notify`."""


def read_parallel(
    corpus: str | Path,
    source_lang: str,
    target_lang: str,
    *,
    by_line: bool = True,
    parse: bool = False,
    notify: Notify = _ignore,
) -> Iterator[DocumentPair]:
    """Streams a corpus. The call itself raises for missing files, sides out of step and a missing parser.

    Without `by_line`, the sentences of files and folders are left to be aligned. `notify` hears each notice once.
    """
    request = Request(source_lang, target_lang, by_line, cache(notify))
    path, _ = fetch_corpus(corpus, source_lang, target_lang, notify=notify)
    return _read(locate(path, request), request, parse)


def read_pair(
    source_path: str | Path,
    target_path: str | Path,
    source_lang: str,
    target_lang: str,
    *,
    by_line: bool = True,
    parse: bool = False,
    notify: Notify = _ignore,
) -> Iterator[DocumentPair]:
    """As `read_parallel`, for two files or two folders of any name."""
    request = Request(source_lang, target_lang, by_line, cache(notify))
    return _read(locate_pair(Path(source_path), Path(target_path), request), request, parse)


def fetch_corpus(
    name: str | Path, source_lang: str, target_lang: str, *, notify: Notify = _ignore
) -> tuple[Path, tuple[Path, ...]]:
    """The local path of a corpus and of the gold that comes with it. Only `opus:NAME` and `corbon` are downloads."""
    if name == "corbon":
        text, gold = fetch_corbon(source_lang, target_lang, notify)
        return text, (gold,)
    if isinstance(name, str) and name.startswith("opus:"):
        return fetch_opus(name, source_lang, target_lang, notify), ()
    return Path(name), ()


def corpus_files(corpus: str | Path, source_lang: str, target_lang: str) -> list[Path]:
    """The files that a corpus consists of."""
    path, _ = fetch_corpus(corpus, source_lang, target_lang)
    return locate(path, Request(source_lang, target_lang, by_line=True, notify=_ignore)).files


def _read(corpus: Corpus, request: Request, parse: bool) -> Iterator[DocumentPair]:
    bitexts = corpus.read()
    first = next(bitexts, None)  # each reader checks its files before it gives anything
    if first is None:
        raise InputError(f"{corpus.files[0]} holds no parallel text. Check that it is the right file.")
    if parse:
        for language in request.languages:
            check_parser(language)
    return _document_pairs(chain([first], bitexts), request, parse)


def _document_pairs(bitexts: Iterable[Bitext], request: Request, parse: bool) -> Iterator[DocumentPair]:
    """An annotated side keeps its id, and lends it to a side of plain text."""
    ids = DocumentIds()
    sources, targets = (SideBuilder(language, parse) for language in request.languages)
    for bitext in bitexts:
        source_id, target_id = (
            side.id if isinstance(side, Document) else "" for side in (bitext.source, bitext.target)
        )
        id = ids.next(target_id or source_id or bitext.name.replace(" ", "_"))
        is_aligned = bitext.sentence_pairs is not None
        yield DocumentPair(
            sources.build(bitext.source, source_id or id, is_aligned),
            targets.build(bitext.target, id, is_aligned),
            bitext.sentence_pairs,
        )
