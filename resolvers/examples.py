"""Training documents on disk: what they annotate, and the order in which training meets them."""

import hashlib
import math
import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import IO, NamedTuple

from corpora import Document, InputError, document_from_json, document_to_json, read_documents, with_tree_heads
from resolvers.labels import zeros_in
from resolvers.settings import Corpus, Mixing

# A corpus that leaves singletons out may still have a few, by accident.
_SINGLETON_SHARE = 0.05
_MIXING: dict[Mixing, Callable[[int], float]] = {
    "uniform": lambda words: 1.0,
    "linear": float,
    "sqrt": math.sqrt,
    "log": math.log1p,
}


class Example(NamedTuple):
    """One text, with its annotations: each the index of a corpus and the offset of its document in the spool."""

    words: int
    annotations: list[tuple[int, int]]


@dataclass(slots=True)
class Survey:
    """What a corpus holds. A text that an earlier corpus has too counts among that one's `examples` and `words`."""

    scheme: str
    examples: list[Example] = field(default_factory=list)
    words: int = 0
    entities: int = 0
    singletons: int = 0
    has_types: bool = False
    has_trees: bool = False
    has_zeros: bool = False
    zero_relations: Counter[str] = field(default_factory=Counter)

    @property
    def has_singletons(self) -> bool:
        return self.singletons > _SINGLETON_SHARE * self.entities

    def count(self, document: Document) -> None:
        self.entities += len(document.entities)
        self.singletons += sum(len(entity.mentions) == 1 for entity in document.entities)
        self.has_types |= any(entity.type for entity in document.entities)
        self.has_trees |= any(sentence.has_tree for sentence in document.sentences)
        self.has_zeros |= any(mention.is_zero for entity in document.entities for mention in entity.mentions)
        self.zero_relations.update(zero.relation for zero in zeros_in(document))


class Examples:
    """Reads the corpora once into `spool`, a scratch file, so that no corpus is ever held in memory.

    A text that several schemes annotate is one example, and costs one pass through the encoder.
    """

    def __init__(self, corpora: Sequence[Corpus], spool: IO[bytes]) -> None:
        self._spool = spool
        self.surveys = [Survey(corpus.scheme) for corpus in corpora]
        content = hashlib.sha256()
        by_text: dict[bytes, Example] = {}
        for index, (corpus, survey) in enumerate(zip(corpora, self.surveys, strict=True)):
            for document in documents_of(corpus):
                line = document_to_json(document).encode() + b"\n"
                content.update(corpus.scheme.encode() + line)
                survey.count(document)
                text = hashlib.sha256(repr([sentence.forms for sentence in document.sentences]).encode()).digest()
                example = by_text.get(text)
                if not example or any(corpora[other].scheme == corpus.scheme for other, _ in example.annotations):
                    example = by_text[text] = Example(document.word_count, [])
                    survey.examples.append(example)
                    survey.words += document.word_count
                example.annotations.append((index, spool.tell()))
                spool.write(line)
            if not survey.entities:
                named = ", ".join(map(str, corpus.paths[:3])) or "The corpus"
                raise InputError(f"{named}: no coreference to train on. Give files that have mentions.")
        self.digest = content.hexdigest()
        self.words = sum(survey.words for survey in self.surveys)

    def read(self, example: Example) -> Iterator[tuple[Survey, Document]]:
        for corpus, offset in example.annotations:
            self._spool.seek(offset)
            yield self.surveys[corpus], document_from_json(self._spool.readline().decode())

    def endless(self, mixing: Mixing, seed: int) -> Iterator[Example]:
        """Each corpus gets its share of the words, and goes through all its texts before it repeats one."""
        chance = random.Random(seed)
        surveys = [survey for survey in self.surveys if survey.examples]
        weights = [_MIXING[mixing](survey.words) * len(survey.examples) / survey.words for survey in surveys]
        queues: list[list[Example]] = [[] for _ in surveys]
        while True:
            [index] = chance.choices(range(len(surveys)), weights)
            if not queues[index]:
                queues[index] = chance.sample(surveys[index].examples, len(surveys[index].examples))
            yield queues[index].pop()


def documents_of(corpus: Corpus) -> Iterator[Document]:
    """The documents that have words, with heads from their trees where the file names none."""
    for path in corpus.paths:
        for document in read_documents(path):
            if not document.has_heads and all(sentence.has_tree for sentence in document.sentences):
                document = with_tree_heads(document)
            if document.word_count:
                yield document
