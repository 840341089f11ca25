"""What a training document teaches, in the model's terms."""

from dataclasses import dataclass
from typing import NamedTuple

from corpora import Document
from corpora.annotation import (
    CONFIDENCE_ATTRIBUTE,
    MASKED_COMMENT,
    ZERO_UNKNOWN,
    Span,
    Zero,
    certainty,
    place_of,
    zero_of,
)
from resolvers.folder import ModelConfig
from resolvers.inventories import ENTITY_TYPES, MAX_ZERO_OFFSET, ZEROS_PER_WORD, relation_class, word_class
from resolvers.tags import NO_LABEL
from resolvers.text import Place, Text


class LabelledMention(NamedTuple):
    place: Place
    entity: int
    entity_type: int = NO_LABEL
    confidence: float = 1.0  # in the entity; at 0 the mention is neither anaphor nor antecedent


class LabelledZero(NamedTuple):
    offset: int
    relation: int


@dataclass(frozen=True, slots=True)
class Labels:
    """One annotation of a text. Each list but `mentions` has an item for each word."""

    scheme: str
    mentions: list[LabelledMention]  # in text order
    zeros: dict[Place, LabelledZero]
    known: list[bool]  # whether the word's mentions are labelled
    zeros_known: list[bool]  # whether a zero that has no label is absent
    has_heads: bool
    singletons_from: str | None  # the scheme whose predictions stand in for the singletons that the corpus lacks

    @classmethod
    def of(
        cls, document: Document, text: Text, scheme: str, config: ModelConfig, singletons_from: str | None
    ) -> "Labels":
        zeros = text.places_of_zeros(zeros_in(document) if config.schemes[scheme].zeros else [])
        zeros = {zero: place for zero, place in zeros.items() if place.slot <= ZEROS_PER_WORD}
        mentions: dict[tuple[int, int, int], LabelledMention] = {}
        for number, entity in enumerate(document.entities):
            entity_type = ENTITY_TYPES.index(entity.type) if entity.type in ENTITY_TYPES else NO_LABEL
            for mention in entity.mentions:
                found = place_of(mention, document)
                if place := text.place_of_span(found) if isinstance(found, Span) else found and zeros.get(found):
                    confidence = certainty(mention, CONFIDENCE_ATTRIBUTE)
                    mentions.setdefault(place.order, LabelledMention(place, number, entity_type, confidence))
        for number, place in enumerate(zeros.values(), len(document.entities)):
            mentions.setdefault(place.order, LabelledMention(place, number))

        masked = [sentence.comment(MASKED_COMMENT) is not None for sentence in document.sentences]
        known = [not masked[sentence] for sentence in text.sentence_of]
        words = (word for sentence in document.sentences for word in sentence.words)
        return cls(
            scheme,
            [mentions[order] for order in sorted(mentions)],
            {place: _labelled_zero(zero, config) for zero, place in zeros.items()},
            known,
            [sure and ZERO_UNKNOWN not in word.misc for sure, word in zip(known, words, strict=True)],
            document.has_heads,
            singletons_from,
        )


def zeros_in(document: Document) -> list[Zero]:
    """The empty nodes that a word governs."""
    zeros = (zero_of(index, node) for index, sentence in enumerate(document.sentences) for node in sentence.empty_nodes)
    return [zero for zero in zeros if zero]


def _labelled_zero(zero: Zero, config: ModelConfig) -> LabelledZero:
    offset = max(-MAX_ZERO_OFFSET, min(zero.after - zero.parent, MAX_ZERO_OFFSET)) + MAX_ZERO_OFFSET
    relations = config.zero_relations
    return LabelledZero(offset, relations.index(zero.relation) if zero.relation in relations else NO_LABEL)


def syntax_labels(document: Document, text: Text) -> list[tuple[int, int, int]]:
    """Each word's class, relation and governor (itself at the root), from real trees only."""
    labels = []
    for sentence, words in zip(document.sentences, text.sentences, strict=True):
        if not sentence.has_tree:
            labels += [(NO_LABEL, NO_LABEL, NO_LABEL)] * len(words)
            continue
        for word, index in zip(sentence.words, words, strict=True):
            kind, relation = word_class(word), relation_class(word.deprel)
            governor = words.start + word.head - 1 if word.head else index
            labels.append((NO_LABEL if kind is None else kind, NO_LABEL if relation is None else relation, governor))
    return labels
