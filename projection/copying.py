"""Step 3: copy a mention that has no candidate through its links. Alone, this is the plain projection."""

from collections.abc import Container

from corpora.annotation import Span
from projection.bitext import Bitext
from projection.matching import Placement
from projection.results import Fate
from projection.sides import Word, anchor, words_of

COPY_QUALITY = 0.5
_NOMINAL = ("NOUN", "PROPN", "PRON", "NUM", "X", "_")
_VERBAL = ("VERB", "AUX")
_WIDEST_GAP = 2  # unlinked words that a copied span may bridge


def copy_plainly(bitext: Bitext, source: Span) -> Placement:
    """From the first to the last linked word (Yarowsky et al. 2001), in the sentence of the best link."""
    links = {word: score for original in words_of(source) for word, score in bitext.translations(original).items()}
    if not links:
        return Placement(Fate.UNLINKED)
    head_links = bitext.translations(anchor(source)) or links
    head = max(head_links, key=head_links.__getitem__)
    positions = [word.position for word in links if word.sentence == head.sentence]
    return Placement(Fate.COPIED, Span(head.sentence, min(positions), max(positions), head.position), head_links[head])


def copy_around_head(bitext: Bitext, source: Span, taken_heads: Container[Word]) -> Placement:
    """The linked words around the head's translation. A stray link far away does not stretch the span."""
    head_links = bitext.translations(anchor(source)) or _links_of_name(bitext, source)
    free = {word: score for word, score in head_links.items() if word not in taken_heads}
    if head_links and not free:
        return Placement(Fate.MERGED)
    classes = (*_NOMINAL, bitext.source.node(anchor(source)).upos, *_VERBAL * bitext.source.is_clause(source))
    fitting = {word: score for word, score in free.items() if bitext.target.node(word).upos in classes}
    if not fitting:
        return Placement(Fate.UNLINKED)
    head = max(fitting, key=fitting.__getitem__)
    image = {word for original in words_of(source) for word in bitext.translations(original)}
    start, end = (_reach(bitext, image, head, step) for step in (-1, 1))
    return Placement(Fate.COPIED, Span(head.sentence, start, end, head.position), COPY_QUALITY * fitting[head])


def _links_of_name(bitext: Bitext, source: Span) -> dict[Word, float]:
    """A title that heads a name, as in "Mr Putin", may go untranslated."""
    parts = set(bitext.source.dependents(anchor(source), "flat")) & set(words_of(source))
    return {word: score for part in sorted(parts) for word, score in bitext.translations(part).items()}


def _reach(bitext: Bitext, image: set[Word], head: Word, step: int) -> int:
    edge = position = head.position
    while abs((position := position + step) - edge) <= _WIDEST_GAP + 1:
        word = Word(head.sentence, position)
        if word in image:
            edge = position
        elif bitext.originals(word):
            break
    return edge
