"""The counts that describe a coreference corpus, as in CorefUD's tables."""

from collections.abc import Iterable
from dataclasses import asdict, astuple, dataclass
from typing import Any

from corpora.document import Document

_LENGTHS = ("0", "1", "2", "3", "4", "5+")


@dataclass(frozen=True, slots=True)
class Statistics:
    """Counts that add up over shards with `+`."""

    documents: int = 0
    sentences: int = 0
    words: int = 0
    empty_nodes: int = 0
    entities: int = 0
    singletons: int = 0
    mention_lengths: tuple[int, ...] = (0,) * len(_LENGTHS)  # mentions by number of words; a zero has none

    def __add__(self, other: "Statistics") -> "Statistics":
        *counts, lengths = zip(astuple(self), astuple(other), strict=True)
        totals: list[Any] = [*map(sum, counts), tuple(map(sum, zip(*lengths, strict=True)))]
        return Statistics(*totals)

    @property
    def mentions(self) -> int:
        return sum(self.mention_lengths)

    def rows(self) -> list[tuple[str, str]]:
        """The table of `project stats`: each label with its formatted value."""
        shares = (100 * count / max(self.mentions, 1) for count in self.mention_lengths)
        return [
            ("documents", f"{self.documents:,}"),
            ("sentences", f"{self.sentences:,}"),
            ("words", f"{self.words:,}"),
            ("empty nodes", f"{self.empty_nodes:,}"),
            ("entities", f"{self.entities:,}"),
            ("singletons", f"{self.singletons:,}"),
            ("mentions per entity", f"{self.mentions / max(self.entities, 1):.2f}"),
            ("mentions", f"{self.mentions:,}"),
            ("mentions per 1,000 words", f"{1000 * self.mentions / max(self.words, 1):.1f}"),
            *((f"mentions of length {name}", f"{share:.1f}%") for name, share in zip(_LENGTHS, shares, strict=True)),
        ]

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, record: dict[str, Any]) -> "Statistics":
        return cls(**{**record, "mention_lengths": tuple(record["mention_lengths"])})


def corpus_statistics(documents: Iterable[Document], singletons: bool = True) -> Statistics:
    """Without `singletons`, entities of one mention are left out of every count, as in the shared tasks' tables."""
    return sum((_count(document, singletons) for document in documents), Statistics())


def _count(document: Document, singletons: bool) -> Statistics:
    entities = [entity for entity in document.entities if len(entity.mentions) >= (1 if singletons else 2)]
    lengths = [0] * len(_LENGTHS)
    for entity in entities:
        for mention in entity.mentions:
            lengths[min(sum(not node.empty for node in mention.nodes), len(lengths) - 1)] += 1
    return Statistics(
        documents=1,
        sentences=sum(bool(sentence.words) for sentence in document.sentences),
        words=document.word_count,
        empty_nodes=sum(len(sentence.empty_nodes) for sentence in document.sentences),
        entities=len(entities),
        singletons=sum(len(entity.mentions) == 1 for entity in entities),
        mention_lengths=tuple(lengths),
    )
