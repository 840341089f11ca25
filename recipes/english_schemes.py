"""Derives the bundled resolver's further annotation schemes from GUM and OntoGUM, which share their texts and trees.

    python recipes/english_schemes.py GUM.conllu ONTOGUM.conllu OUT_FOLDER

Most corpora of other languages link relative pronouns and do not link predicatives; GUM does the opposite.

- `broad.conllu` is GUM with that reversed.
- `onto.conllu` has OntoGUM's chains, relative pronouns, and GUM's other mentions as singletons.
"""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from corpora import Document, Sentence, read_documents, write_conllu
from corpora.annotation import Draft, Span, annotate, place_of


def spans_of(document: Document) -> dict[Span, str]:
    places = ((place_of(mention, document), entity.id) for entity in document.entities for mention in entity.mentions)
    return {place: entity for place, entity in places if isinstance(place, Span)}


def is_predicative(span: Span, sentence: Sentence) -> bool:
    """A noun phrase after a copula, or a secondary predicate: "a doctor" in "she is a doctor"."""
    head = sentence.words[span.head]
    relations = {word.deprel for word in sentence.words if word.head == head.id.word}
    return head.upos != "PRON" and (head.deprel == "xcomp" or ("cop" in relations and "case" not in relations))


def relative_pronouns(document: Document) -> Iterator[tuple[Span, int]]:
    """Each relative pronoun, with the word that its clause modifies."""
    for index, sentence in enumerate(document.sentences):
        for position, word in enumerate(sentence.words):
            if "PronType=Rel" in word.feats and word.upos == "PRON":
                clause = word
                while clause.head and clause.deprel != "acl:relcl":
                    clause = sentence.words[clause.head - 1]
                if clause.head and clause.head - 1 < position:
                    yield Span(index, position, position, position), clause.head - 1


def derived(gum: Document, entities: dict[Span, str]) -> Document:
    """GUM's text with these entities, relative pronouns linked, and GUM's type for each entity."""
    widest_last = sorted(entities, key=lambda span: span.end - span.start)
    for pronoun, noun in relative_pronouns(gum):
        hosts = [span for span in widest_last if (span.sentence, span.head) == (pronoun.sentence, noun)]
        around = [span for span in hosts if span.end >= pronoun.end]
        if hosts:
            entities[pronoun] = entities[(around or hosts)[0]]
    gum_types = {entity.id: entity.type for entity in gum.entities}
    types = {entities[span]: gum_types[entity] for span, entity in spans_of(gum).items() if span in entities}
    return annotate(replace(gum, entities=()), [Draft(span, entity) for span, entity in entities.items()], types)[0]


def broad(gum: Document) -> Document:
    entities = spans_of(gum)
    subjects = {(span.sentence, span.head): entity for span, entity in entities.items()}
    for number, (span, entity) in enumerate(list(entities.items())):
        sentence = gum.sentences[span.sentence]
        head = sentence.words[span.head]
        governors = (head.id.word, head.head) if head.deprel == "xcomp" else (head.id.word,)
        arguments = [w for w in sentence.words if w.head in governors and w.deprel.startswith(("nsubj", "obj"))]
        said_of_its_own = any(subjects.get((span.sentence, word.id.word - 1)) == entity for word in arguments)
        if is_predicative(span, sentence) and said_of_its_own:
            entities[span] = f"p{number}"
    return derived(gum, entities)


def onto(gum: Document, ontogum: Document) -> Document:
    entities = spans_of(ontogum)
    bounds = {span[:3] for span in entities}
    heads = {(span.sentence, span.head) for span in entities}
    for number, span in enumerate(spans_of(gum)):
        if span[:3] not in bounds and (span.sentence, span.head) not in heads:
            entities[span] = f"s{number}"
    return derived(gum, entities)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name in ("gum", "ontogum", "out"):
        parser.add_argument(name, type=Path)
    arguments = parser.parse_args()
    gum = list(read_documents(arguments.gum))
    ontogum = {document.id: document for document in read_documents(arguments.ontogum)}
    write_conllu(map(broad, gum), arguments.out / "broad.conllu")
    write_conllu((onto(document, ontogum[document.id]) for document in gum), arguments.out / "onto.conllu")


if __name__ == "__main__":
    main()
