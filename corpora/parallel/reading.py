"""Parallel text in any format, as pairs of tokenised documents."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain
from pathlib import Path

from corpora.alignment import Alignment
from corpora.document import Document
from corpora.errors import InputError
from corpora.parallel.bitext import Bitext, Notify, Side
from corpora.parallel.corbon import fetch_corbon
from corpora.parallel.locate import Corpus, Request, locate, locate_pair
from corpora.parallel.names import DocumentIds
from corpora.parallel.opus import fetch_opus
from corpora.parsing import check_parser, parse_document
from corpora.sentences import document_from_sentences
from corpora.text import document_from_text
from corpora.tokenise import is_tokenised, sentence_from_line

_SENTENCES_IN_A_PARAGRAPH = 1.5  # on average; fewer, and each line is taken for one sentence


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
    ids = DocumentIds()
    return (_tokenised(bitext, ids, request, parse) for bitext in chain([first], bitexts))


def _tokenised(bitext: Bitext, ids: DocumentIds, request: Request, parse: bool) -> DocumentPair:
    """An annotated side keeps its id, and lends it to a side of plain text."""
    own_ids = [side.id if isinstance(side, Document) else "" for side in (bitext.source, bitext.target)]
    id = ids.next(own_ids[1] or own_ids[0] or bitext.name)
    is_aligned = bitext.sentence_pairs is not None
    source = _document(bitext.source, own_ids[0] or id, request.source_lang, is_aligned, parse)
    target = _document(bitext.target, id, request.target_lang, is_aligned, parse)
    return DocumentPair(source, target, bitext.sentence_pairs)


def _document(side: Side, id: str, language: str, is_aligned: bool, parse: bool) -> Document:
    if isinstance(side, Document):
        document = replace(side, id=id, sentences=document_from_sentences(side.sentences, id).sentences)
        return parse_document(document, language, keep_words=True) if parse else document
    lines = [segment for segment in side if isinstance(segment, str)]
    tokenised = is_tokenised(lines) or not any(lines)
    document = document_from_sentences(
        (sentence_from_line(s, language, tokenised) if isinstance(s, str) else s for s in side), id
    )
    if lines and not is_aligned:
        running_text = document_from_text("\n".join(lines), language, id)
        if not 1 <= len(running_text.sentences) / len(lines) < _SENTENCES_IN_A_PARAGRAPH:
            document = running_text  # the lines are paragraphs, or are wrapped at a margin
    return parse_document(document, language, keep_words=tokenised) if parse else document
