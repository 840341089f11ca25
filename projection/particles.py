"""Words that the resolver takes for pronouns and the corpus shows to be none, such as Spanish "se" or German "sich"."""

from collections import Counter
from collections.abc import Container, Mapping
from dataclasses import replace

from corpora import Document, Mention, Node
from projection.arguments import argument_of
from projection.bitext import Bitext
from projection.sides import anchor

# In German, Spanish and Hungarian, such words translate a nominal at most a sixth of the time, and pronouns a quarter.
LEAST_REFERRING_SHARE = 0.2
FEWEST_OCCURRENCES = 30
_REFERRING = ("PRON", "NOUN", "PROPN", "NUM", "ADJ", "ADV")
_SEPARATOR = "\t"  # between the parts of a count's name


def count_lone_words(bitext: Bitext) -> Counter[str]:
    """How often each form is proposed as a mention of one word, and how often its links bear that out.

    The source may leave relatives, possessors and subjects unspoken where the target has a true pronoun. So the first
    two are not counted, and subjects are counted apart.
    """
    counts, source, target = Counter[str](), bitext.source, bitext.target
    for sentence in target.spans.keys() - bitext.masked.keys():
        for span, candidate in target.spans[sentence]:
            word = anchor(span)
            argument = argument_of(target.node(word).deprel)
            if span.start < span.end or candidate.is_spare or target.is_relative(word) or argument == "possessor":
                continue
            role = "subject" if argument == "subject" else "other"
            refers = any(source.is_pronoun(o) or source.node(o).upos in _REFERRING for o in bitext.originals(word))
            counts[_SEPARATOR.join((role, "refers" if refers else "not", target.node(word).form.casefold()))] += 1
    return counts


def unreferring_forms(counts: Mapping[str, int], drops_subjects: bool) -> frozenset[str]:
    proposed, borne_out = Counter[str](), Counter[str]()
    for name, count in counts.items():
        if _SEPARATOR in name:
            role, verdict, form = name.split(_SEPARATOR, 2)
            if role != "subject" or drops_subjects:
                proposed[form] += count
                borne_out[form] += count * (verdict == "refers")
    frequent = (form for form, count in proposed.items() if count >= FEWEST_OCCURRENCES)
    return frozenset(form for form in frequent if borne_out[form] < LEAST_REFERRING_SHARE * proposed[form])


def without_particles(analysis: Document, forms: Container[str]) -> Document:
    """The analysis, in which these words are no mentions and fill no role."""

    def is_particle(word: Node) -> bool:
        return word.form.casefold() in forms

    def stays(mention: Mention) -> bool:
        words = analysis.sentences[mention.sentence].words
        return mention.is_zero or len(mention.nodes) > 1 or not is_particle(words[mention.head.word - 1])

    def retagged(word: Node) -> Node:
        return word._replace(deprel="expl") if argument_of(word.deprel) and is_particle(word) else word

    sentences = tuple(replace(sentence, words=tuple(map(retagged, sentence.words))) for sentence in analysis.sentences)
    entities = (replace(entity, mentions=tuple(filter(stays, entity.mentions))) for entity in analysis.entities)
    return replace(analysis, sentences=sentences, entities=tuple(entity for entity in entities if entity.mentions))
