"""Two sides and the links between their words. Sentence pairs that cannot be trusted are masked here."""

from collections import defaultdict
from statistics import median

from corpora import Alignment, SentencePair
from corpora.alignment import linked_share
from projection.sides import Side, Word

# Unrelated sentences link a tenth of their words, neighbouring ones a fifth. Translations link 0.8 of them, but only
# 0.3 in a language that the encoder barely knows, so a pair is also measured against its document.
LEAST_LINKED_SHARE = 0.2
LEAST_SHARE_OF_MEDIAN = 0.5
_SHORTEST_JUDGED = 5  # words; a shorter line may well be a name that both languages share


class Bitext:
    def __init__(self, source: Side, target: Side, alignment: Alignment) -> None:
        self.source, self.target = source, target
        self.pairs: list[SentencePair] = []  # the usable ones
        self.masked = dict.fromkeys(range(len(target.document.sentences)), "no source sentence")
        self._forward: dict[Word, dict[Word, float]] = defaultdict(dict)
        self._backward: dict[Word, dict[Word, float]] = defaultdict(dict)
        words = [(_words(source, pair.source), _words(target, pair.target)) for pair in alignment]
        shares = [linked_share(pair.links, *map(len, sides)) for pair, sides in zip(alignment, words, strict=True)]
        enough = max(LEAST_LINKED_SHARE, LEAST_SHARE_OF_MEDIAN * median(shares or [0]))
        for pair, (sources, targets), share in zip(alignment, words, shares, strict=True):
            if reason := self._fault(sources, targets, has_few_links=share < enough):
                self.masked |= dict.fromkeys(pair.target, reason)
                continue
            self.pairs.append(pair)
            for sentence in pair.target:
                self.masked.pop(sentence, None)
            for link in pair.links:
                self._forward[sources[link.source]][targets[link.target]] = link.score
                self._backward[targets[link.target]][sources[link.source]] = link.score
        self.usable_sources = {sentence for pair in self.pairs for sentence in pair.source}

    def _fault(self, sources: list[Word], targets: list[Word], has_few_links: bool) -> str | None:
        if not targets:
            return "empty"
        if not sources:
            return "no source sentence"
        if len(targets) >= _SHORTEST_JUDGED:
            if _letters(self.source, sources) == _letters(self.target, targets):
                return "untranslated"
            if has_few_links:
                return "few links"
        return None

    def translations(self, source_word: Word) -> dict[Word, float]:
        return self._forward.get(source_word, {})

    def originals(self, target_word: Word) -> dict[Word, float]:
        return self._backward.get(target_word, {})

    def is_false_subject(self, target_word: Word) -> bool:
        """A model that has only seen English finds a subject for every verb, if only in a clitic such as "se"."""
        is_bare_subject = self.target.relation(target_word) == "nsubj" and not self.target.dependents(target_word)
        translates_no_argument = all(map(self.source.is_verb, self.originals(target_word)))
        return is_bare_subject and translates_no_argument and not self.target.is_relative(target_word)

    def is_verb(self, target_word: Word) -> bool:
        """The links know better than the target's word classes, which take a verb without a subject for a pronoun."""
        originals = self.originals(target_word)
        if originals and self.target.is_pronoun(target_word):
            return self.source.is_verb(max(originals, key=originals.__getitem__))
        return self.target.is_verb(target_word)


def _words(side: Side, sentences: tuple[int, ...]) -> list[Word]:
    return [word for sentence in sentences for word in side.words_in(sentence)]


def _letters(side: Side, words: list[Word]) -> str:
    return "".join(side.node(word).form for word in words)
