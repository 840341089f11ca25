"""What every format is read into: documents and their translations, not yet tokenised."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, groupby, islice
from typing import NamedTuple

from corpora.alignment import Alignment, SentencePair
from corpora.document import Document, Sentence

PSEUDO_DOCUMENT = 50  # sentence pairs: about a long news article
LONGEST_DOCUMENT = 20_000  # sentence pairs, a long novel: past this, boundaries are taken to be missing
_SUSPECT_DOCUMENTS = 10

Notify = Callable[[str], None]
Segment = str | Sentence  # one sentence, as a line of text or as words
Side = Document | Sequence[Segment]


@dataclass(frozen=True, slots=True)
class Bitext:
    """`name` is empty where the format names no documents; `sentence_pairs` is None where it aligns no sentences."""

    name: str
    source: Side
    target: Side
    sentence_pairs: Alignment | None


class Row(NamedTuple):
    """A sentence and its translation, with the name of their document if the format gives one."""

    source: Segment
    target: Segment
    document: str = ""

    @property
    def is_empty(self) -> bool:
        return is_blank(self.source) and is_blank(self.target)


def is_blank(segment: Segment) -> bool:
    return isinstance(segment, str) and not segment.strip()


def one_to_one(sentences: int) -> Alignment:
    return tuple(SentencePair((index,), (index,)) for index in range(sentences))


def bitexts_from_rows(rows: Iterable[Row], notify: Notify) -> Iterator[Bitext]:
    """Groups rows into documents, and cuts text that has no boundaries into pseudo-documents."""
    stretches = _stretches(rows, notify)
    opening = list(islice(stretches, 2))
    if len(opening) == 1 and len(opening[0][1]) > PSEUDO_DOCUMENT and not opening[0][0]:
        opening = list(_cut(*opening[0], notify))
    lone_sentences = 0
    for number, (name, stretch) in enumerate(chain(opening, stretches), 1):
        lone_sentences += len(stretch) == 1
        if number == lone_sentences == _SUSPECT_DOCUMENTS:
            notify(
                f"The first {number} documents have one sentence each, and coreference needs running text. "
                "An empty line ends a document: remove those that only part sentences."
            )
        yield bitext_from_rows(name, stretch)


def bitext_from_rows(name: str, rows: Sequence[Row]) -> Bitext:
    return Bitext(name, [row.source for row in rows], [row.target for row in rows], one_to_one(len(rows)))


def _stretches(rows: Iterable[Row], notify: Notify) -> Iterator[tuple[str, list[Row]]]:
    """A change of name ends a named document, and an empty row ends one without a name."""
    for name, named_rows in groupby(rows, lambda row: row.document):
        kept = (row for row in named_rows if not (name and row.is_empty))
        for is_empty, stretch in groupby(kept, lambda row: row.is_empty):
            if is_empty:
                continue
            start = list(islice(stretch, LONGEST_DOCUMENT + 1))
            if len(start) > LONGEST_DOCUMENT:
                yield from _cut(name, chain(start, stretch), notify)  # noqa: B031 (reads on where islice stopped)
            else:
                yield name, start


def _cut(name: str, rows: Iterable[Row], notify: Notify) -> Iterator[tuple[str, list[Row]]]:
    notify(
        f"Text without document boundaries is cut into pseudo-documents of {PSEUDO_DOCUMENT} sentences. Coreference "
        "needs running text: sentences in their original order, ideally with an empty line between documents."
    )
    remaining = iter(rows)
    while piece := list(islice(remaining, PSEUDO_DOCUMENT)):
        yield name, piece
