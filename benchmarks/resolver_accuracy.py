"""Scores a resolver: on GUM, zero-shot under each scheme, and after supervised training on Spanish.

Usage: python benchmarks/resolver_accuracy.py DATA_FOLDER {english,schemes,spanish}... [--model MODEL]
"""

import argparse
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from gold_sets import gold_set

from corpora import Document, document_from_words, without_coreference, write_conllu
from resolvers import BUNDLED, FINE_TUNING, Corpus, Resolver, train
from resolvers.same_head import cluster_by_head
from scoring import score

SCHEME_DOCUMENTS = 40
SPANISH = replace(FINE_TUNING, epochs=2, learning_rate=4e-4)


def bare(document: Document) -> Document:
    """Only the words: no trees, and no comments, which in GUM name the speakers."""
    return document_from_words([sentence.forms for sentence in document.sentences], document.id)


def english(data: Path, model: str) -> None:
    resolver, key = Resolver.load(model), gold_set(data, "en_gum/dev")
    answers = [resolver.resolve(without_coreference(document), "gum") for document in key]
    print(f"GUM dev: CoNLL {score(key, answers).conll:.2f}")
    print(f"GUM dev, same-head: CoNLL {score(key, map(cluster_by_head, answers)).conll:.2f}")
    print(f"GUM dev, words only: CoNLL {score(key, (resolver.resolve(bare(d), 'gum') for d in key)).conll:.2f}")
    right = []
    for document in key:
        analysis = resolver.analyse(bare(document), keep_coreference=True)
        for gold, predicted in zip(document.sentences, analysis.sentences, strict=True):
            right += [
                (guess.head, guess.deprel) == (word.head, "nsubj")
                for word, guess in zip(gold.words, predicted.words, strict=True)
                if word.upos == "PRON" and word.deprel.startswith("nsubj")
            ]
    print(f"Governor and relation of {len(right):,} subject pronouns: {sum(right) / len(right):.1%}")


def schemes(data: Path, model: str) -> None:
    resolver = Resolver.load(model)
    for name in ("de_potsdamcc/train", "de_parcorfull", "es_ancora/dev"):
        key = gold_set(data, name)[:SCHEME_DOCUMENTS]
        answers = [resolver.resolve_by_scheme(without_coreference(each), resolver.config.schemes) for each in key]
        for scheme in resolver.config.schemes:
            conll = score(key, (answer[scheme] for answer in answers)).conll
            print(f"{name}, {len(key)} documents, {scheme}: CoNLL {conll:.2f}", flush=True)


def spanish(data: Path, model: str) -> None:
    with TemporaryDirectory() as scratch:
        corpus, out = Path(scratch, "ancora.conllu"), Path(scratch, "model")
        write_conllu(gold_set(data, "es_ancora/train"), corpus)
        log = train([Corpus((corpus,), "ancora")], out, SPANISH, init=model)
        resolver = Resolver.load(out)
    for name in ("es_ancora/dev", "es_ancora/test"):
        key = gold_set(data, name)
        scores = score(key, (resolver.resolve(without_coreference(document)) for document in key))
        print(f"{name}, after {log.words:,} words: CoNLL {scores.conll:.2f}, zeros {scores['zero'].f1:.2f}", flush=True)


def main() -> None:
    parts = {part.__name__: part for part in (english, schemes, spanish)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder that holds gold/")
    parser.add_argument("parts", nargs="+", choices=parts)
    parser.add_argument("--model", default=BUNDLED)
    arguments = parser.parse_args()
    for name in arguments.parts:
        parts[name](arguments.data, arguments.model)


if __name__ == "__main__":
    main()
