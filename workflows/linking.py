"""From a document pair to its word links, aligning the sentences first where they need it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import align
from corpora import Alignment
from corpora.parallel import DocumentPair

CHECKED_PAIRS = align.FEWEST_PAIRS + 10


@dataclass
class Linker:
    """Each model loads when it is first needed."""

    aligner: str
    encoder: str | None
    sentence_encoder: str | None

    @cached_property
    def words(self) -> align.Aligner:
        return align.load_aligner(self.aligner, self.encoder)

    @cached_property
    def sentences(self) -> "align.SentenceAligner":
        return align.SentenceAligner(self.sentence_encoder or align.SENTENCE_ENCODER)

    def load_for(self, pair: DocumentPair) -> None:
        _ = self.words, pair.sentence_pairs is None and self.sentences

    def sentence_pairs(self, pair: DocumentPair) -> Alignment:
        return self.sentences.align(pair.source, pair.target) if pair.sentence_pairs is None else pair.sentence_pairs

    def link(self, pair: DocumentPair) -> Alignment:
        return align.align_document(pair.source, pair.target, self.words, self.sentence_pairs(pair))

    def check_translation(self, pairs: Iterable[DocumentPair], languages: tuple[str, str] | None) -> None:
        """Refuses sides that are swapped or unrelated. Reads only as many documents as it takes to judge."""
        sample: list[tuple[list[str], list[str]]] = []
        for pair in pairs:
            sample += filter(all, (align.pair_words(pair.source, pair.target, p) for p in self.sentence_pairs(pair)))
            if len(sample) >= CHECKED_PAIRS:
                break
        align.check_translation(sample, self.words, languages, override="--set check_translation=false")
