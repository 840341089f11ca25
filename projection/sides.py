"""One side of a translation as projection reads it: words with light syntax, and flat mentions."""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import NamedTuple

from corpora import Document, Entity, Mention, Node
from corpora.annotation import LINK_PROBABILITY, MENTION_PROBABILITY, SPARE_CANDIDATE, Span, Zero, certainty, place_of

_FUNCTION_WORDS = ("aux", "cop")


class Word(NamedTuple):
    sentence: int
    position: int  # counted from 0


@dataclass(frozen=True, slots=True, eq=False)
class Candidate:
    """A mention of either side, as its annotation or the resolver has it."""

    place: Span | Zero | None  # None for an empty node that no word governs
    mention: Mention
    entity: Entity
    number: int  # in its entity, counted from 1
    probability: float  # that it is a mention
    link_probability: float  # that it is in the right entity
    is_spare: bool


def anchor(place: Span | Zero) -> Word:
    """The head of a span, or the parent of a zero."""
    return Word(place.sentence, place.head if isinstance(place, Span) else place.parent)


def words_of(span: Span) -> list[Word]:
    return [Word(span.sentence, position) for position in range(span.start, span.end + 1)]


def source_mentions(analysis: Document) -> Document:
    """An analysis without its spare candidates."""
    entities = (entity for entity in analysis.entities if SPARE_CANDIDATE not in entity.mentions[0].attributes)
    return replace(analysis, entities=tuple(entities))


class Side:
    def __init__(self, analysis: Document) -> None:
        self.document = analysis
        self.candidates = [
            _candidate(analysis, entity, number, mention)
            for entity in analysis.entities
            for number, mention in enumerate(entity.mentions, 1)
        ]
        self.spans: dict[int, list[tuple[Span, Candidate]]] = defaultdict(list)  # by sentence
        for candidate in self.candidates:
            if isinstance(candidate.place, Span):
                self.spans[candidate.place.sentence].append((candidate.place, candidate))
        self._dependents: dict[Word, list[Word]] = defaultdict(list)
        for index in range(len(analysis.sentences)):
            for word in self.words_in(index):
                if governor := self.governor(word):
                    self._dependents[governor].append(word)

    def words_in(self, sentence: int) -> list[Word]:
        return [Word(sentence, position) for position in range(len(self.document.sentences[sentence].words))]

    def node(self, word: Word) -> Node:
        return self.document.sentences[word.sentence].words[word.position]

    def relation(self, word: Word) -> str:
        """The universal relation, without its subtype."""
        return self.node(word).deprel.partition(":")[0]

    def governor(self, word: Word) -> Word | None:
        head = self.node(word).head
        return Word(word.sentence, head - 1) if head else None

    def dependents(self, word: Word, *relations: str) -> list[Word]:
        return [other for other in self._dependents.get(word, ()) if not relations or self.relation(other) in relations]

    def content_word(self, word: Word) -> Word:
        """The word itself, or the predicate that an auxiliary or copula serves."""
        return (self.relation(word) in _FUNCTION_WORDS and self.governor(word)) or word

    def verb_group(self, predicate: Word) -> list[Word]:
        return [predicate, *self.dependents(predicate, *_FUNCTION_WORDS)]

    def is_finite(self, predicate: Word) -> bool:
        return any("VerbForm=Fin" in self.node(word).feats for word in self.verb_group(predicate))

    def is_verb(self, word: Word) -> bool:
        return self.node(word).upos in ("VERB", "AUX")

    def is_clause(self, span: Span) -> bool:
        head = anchor(span)
        subjects = self.dependents(head, "nsubj")
        return self.is_verb(head) or any(span.start <= word.position <= span.end for word in subjects)

    def is_fragment(self, span: Span) -> bool:
        """A lone word that a model of English mistakes for a pronoun: a comma, or the start of "en *la* que"."""
        head, following = anchor(span), Word(span.sentence, span.head + 1)
        if span.start < span.end:
            return False
        leads_relative = following in self.words_in(span.sentence) and self.is_relative(following)
        return not any(map(str.isalnum, self.node(head).form)) or (
            leads_relative and (self.is_relative(head) or self.node(head).upos == "DET")
        )

    def is_pronoun(self, word: Word) -> bool:
        node = self.node(word)
        return node.upos == "PRON" or (node.upos == "DET" and "Poss=Yes" in node.feats)

    def is_reflexive(self, word: Word) -> bool:
        return "Reflex=Yes" in self.node(word).feats

    def is_relative(self, word: Word) -> bool:
        return self.node(word).upos == "PRON" and "Rel" in self.node(word).feats

    def noun_of_relative_adverb(self, word: Word) -> Word | None:
        """For an adverb that opens a relative clause, as in "the town *where* she lives", the noun before it."""
        verb = self.governor(word)
        if self.node(word).upos != "ADV" or not verb or self.node(verb).deprel != "acl:relcl":
            return None
        parts = [part for part in self.dependents(verb) if self.relation(part) != "punct"]
        noun = self.governor(verb)
        return noun if noun and noun < word < verb and parts[:1] == [word] else None


def _candidate(analysis: Document, entity: Entity, number: int, mention: Mention) -> Candidate:
    probability, link = (certainty(mention, name) for name in (MENTION_PROBABILITY, LINK_PROBABILITY))
    is_spare = SPARE_CANDIDATE in mention.attributes
    return Candidate(place_of(mention, analysis), mention, entity, number, probability, link, is_spare)
