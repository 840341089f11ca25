"""One language's side of each bitext into a document."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from corpora.document import Document, Sentence
from corpora.parallel.bitext import Segment, Side, is_blank
from corpora.parsing import parse_document
from corpora.sentences import document_from_sentences
from corpora.text import document_from_text
from corpora.tokenise import is_tokenised, sentence_from_line

_TELLING_LINES = 5  # fewer may not show whether text is tokenised, so the lines before them count too
_SENTENCES_IN_A_PARAGRAPH = 1.5  # on average; fewer, and each line is taken for one sentence


class SideBuilder:
    """Takes a corpus's documents in order. A result never depends on a later document."""

    def __init__(self, language: str, parse: bool) -> None:
        self._language = language
        self._parse = parse
        self._recent_lines: deque[str] = deque(maxlen=_TELLING_LINES)
        self._given_sentence_ids: set[str | None] = set()

    def build(self, side: Side, id: str, is_aligned: bool) -> Document:
        if isinstance(side, Document):
            sentences = document_from_sentences(map(self._without_used_id, side.sentences), id).sentences
            document, keep_words = replace(side, id=id, sentences=sentences), True
        else:
            document, keep_words = self._from_segments(side, id, is_aligned)
        return parse_document(document, self._language, keep_words) if self._parse else document

    def _from_segments(self, segments: Sequence[Segment], id: str, is_aligned: bool) -> tuple[Document, bool]:
        """The document, and whether its words were given."""
        lines = [segment for segment in segments if isinstance(segment, str) and not is_blank(segment)]
        self._recent_lines.extend(lines)
        tokenised = not lines or is_tokenised(lines if len(lines) > _TELLING_LINES else self._recent_lines)
        if lines and not is_aligned:
            running_text = document_from_text("\n".join(lines), self._language, id)
            if not 1 <= len(running_text.sentences) / len(lines) < _SENTENCES_IN_A_PARAGRAPH:
                return running_text, tokenised  # the lines are paragraphs, or are wrapped at a margin
        sentences = (
            sentence_from_line(segment, self._language, tokenised)
            if isinstance(segment, str)
            else self._without_used_id(segment)
            for segment in segments
        )
        return document_from_sentences(sentences, id), tokenised

    def _without_used_id(self, sentence: Sentence) -> Sentence:
        """Parsers number the sentences of each file from 1. An id that comes again gives way to a derived one."""
        id = sentence.comment("sent_id")
        if id not in self._given_sentence_ids:
            self._given_sentence_ids.add(id)
            return sentence
        others = (line for line in sentence.comments if line[1:].partition("=")[0].strip() != "sent_id")
        return replace(sentence, comments=tuple(others))
