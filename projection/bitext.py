"""Two sides and the links between their words. Sentence pairs that cannot be trusted are masked here."""

from collections import defaultdict

from align import linked_share
from corpora import Alignment, SentencePair
from projection.sides import Side, Word

LEAST_LINKED_SHARE = 0.3
_SHORTEST_JUDGED = 5  # words; a shorter line may well be a name that both languages share


class Bitext:
    def __init__(self, source: Side, target: Side, alignment: Alignment) -> None:
        self.source, self.target = source, target
        self.pairs: list[SentencePair] = []  # the usable ones
        self.masked = dict.fromkeys(range(len(target.document.sentences)), "no source sentence")
        self._forward: dict[Word, dict[Word, float]] = defaultdict(dict)
        self._backward: dict[Word, dict[Word, float]] = defaultdict(dict)
        for pair in alignment:
            sources = [word for sentence in pair.source for word in source.words_in(sentence)]
            targets = [word for sentence in pair.target for word in target.words_in(sentence)]
            if reason := self._fault(pair, sources, targets):
                self.masked |= dict.fromkeys(pair.target, reason)
                continue
            self.pairs.append(pair)
            for sentence in pair.target:
                self.masked.pop(sentence, None)
            for link in pair.links:
                self._forward[sources[link.source]][targets[link.target]] = link.score
                self._backward[targets[link.target]][sources[link.source]] = link.score
        self.usable_sources = {sentence for pair in self.pairs for sentence in pair.source}

    def _fault(self, pair: SentencePair, sources: list[Word], targets: list[Word]) -> str | None:
        if not targets:
            return "empty"
        if not sources:
            return "no source sentence"
        if len(targets) >= _SHORTEST_JUDGED:
            if _letters(self.source, sources) == _letters(self.target, targets):
                return "untranslated"
            if linked_share(pair.links, len(sources), len(targets)) < LEAST_LINKED_SHARE:
                return "few links"
        return None

    def translations(self, source_word: Word) -> dict[Word, float]:
        return self._forward.get(source_word, {})

    def originals(self, target_word: Word) -> dict[Word, float]:
        return self._backward.get(target_word, {})


def _letters(side: Side, words: list[Word]) -> str:
    return "".join(side.node(word).form for word in words)
