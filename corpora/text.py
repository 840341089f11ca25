"""Running text into paragraphs, sentences and words, and the words' places in it."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, groupby, pairwise

from corpora.document import Document, Sentence
from corpora.files import split_lines
from corpora.sentences import document_from_sentences, surface_tokens
from corpora.tokenise import Token, is_tokenised, sentence_from_tokens, split_tokens

_UNSPACED_STOPS = "。！？｡"
_STOPS = ".!?…؟۔।॥።፧։။។།" + _UNSPACED_STOPS
_CLOSERS = "\"'’”“‘»«›)]}」』）》"
_SPACES = re.compile(r"\s*")


def document_from_text(text: str, lang: str | None = None, id: str = "document") -> Document:
    """One document. Text that is already tokenised keeps its words and, if it has one a line, its sentences."""
    paragraphs = split_paragraphs(text)
    tokenised = is_tokenised(line for paragraph in paragraphs for line in paragraph)
    has_capitals = not text.islower()
    cut = [
        [list(_split_sentences(split_tokens(line, lang, tokenised), has_capitals)) for line in paragraph]
        for paragraph in paragraphs
    ]
    counts = [len(line) for paragraph in cut for line in paragraph]
    if tokenised and counts.count(1) > len(counts) / 2:
        cut = [[[[token for tokens in line for token in tokens]] for line in paragraph] for paragraph in cut]
    sentences = ([sentence_from_tokens(tokens) for line in paragraph for tokens in line] for paragraph in cut)
    return document_from_paragraphs(list(sentences), id)


def document_from_paragraphs(paragraphs: list[list[Sentence]], id: str) -> Document:
    """Marks where each paragraph starts, if there are several."""
    return document_from_sentences(
        (
            replace(sentence, comments=("# newpar",)) if index == 0 and len(paragraphs) > 1 else sentence
            for paragraph in paragraphs
            for index, sentence in enumerate(paragraph)
        ),
        id,
    )


def split_paragraphs(text: str) -> list[list[str]]:
    """The lines of each paragraph, with hard wrapping undone, so that no sentence runs over the end of a line."""
    lines = (line.strip() for line in split_lines(text))
    paragraphs = [list(group) for filled, group in groupby(lines, key=bool) if filled]
    breaks = [pair for paragraph in paragraphs for pair in pairwise(paragraph)]
    run_on = sum(_is_unfinished(line) and following[0].islower() for line, following in breaks)
    if text.islower() or run_on <= len(breaks) / 5:
        return paragraphs
    return [_unwrap(paragraph) for paragraph in paragraphs]


def _is_unfinished(line: str) -> bool:
    return not line.rstrip(_CLOSERS + " ").endswith(tuple(_STOPS))


def _unwrap(lines: list[str]) -> list[str]:
    """A line runs on unless it ends well short of the margin, as a title does, before a capital."""
    width = max(map(len, lines))
    joined = [[lines[0]]]
    for line, following in pairwise(lines):
        if following[0].islower() or len(line) + len(following.split()[0]) > 0.8 * width:
            joined[-1].append(following)
        else:
            joined.append([following])
    return [" ".join(pieces) for pieces in joined]


def _split_sentences(tokens: list[Token], has_capitals: bool) -> Iterator[list[Token]]:
    """A sentence ends after a stop and the quotation marks or brackets that close with it."""
    start, stop = 0, ""
    for index, (token, following) in enumerate(pairwise(tokens), 1):
        if not token.form.strip(_STOPS):
            stop = token.form[-1]
        elif token.form.strip(_CLOSERS):
            stop = ""
        if not stop:
            continue
        first = following.form[0]
        if stop in _UNSPACED_STOPS:
            ends = first not in _CLOSERS or first in "“‘«"
        else:
            ends = token.space_after and not (first in _CLOSERS and following.space_after)
        if ends and first not in ",;:" + _STOPS and not (has_capitals and first.islower()):
            yield tokens[start:index]
            start, stop = index, ""
    yield tokens[start:]


def word_offsets(document: Document, text: str) -> list[list[tuple[int, int]]]:
    """Each word's start and end in the text that the document was made from, as it came: NFD, CRLF or BOM.

    The words of a multiword token share its characters, unless they spell it.
    """
    position = int(text.startswith("\ufeff"))
    offsets: list[list[tuple[int, int]]] = []
    for sentence in document.sentences:
        offsets.append([])
        for token in surface_tokens(sentence):
            start, position = _find(token.form, text, position)
            forms = [word.form for word in sentence.words[token.first - 1 : token.last]]
            if "".join(forms) == text[start:position]:
                offsets[-1] += pairwise(accumulate(map(len, forms), initial=start))
            else:
                offsets[-1] += [(start, position)] * len(forms)
    return offsets


def _find(form: str, text: str, position: int) -> tuple[int, int]:
    spaces = _SPACES.match(text, position)
    start = end = spaces.end() if spaces else position
    if text.startswith(form, start):
        return start, start + len(form)
    wanted = _letters(form)
    missing = len(wanted)
    while missing > 0 and end < len(text):
        missing -= len(_letters(text[end]))
        end += 1
    if _letters(text[start:end]) != wanted:
        raise ValueError(f"the text does not have the word {form!r} at character {start}")
    return start, end


def _letters(text: str) -> str:
    """What stays the same under any Unicode normalisation and spacing."""
    return "".join(unicodedata.normalize("NFD", text).split())
