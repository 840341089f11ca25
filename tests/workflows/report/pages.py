"""Small documents and a run to show, written in a bracket notation."""

from collections import defaultdict
from dataclasses import replace

from corpora import (
    Document,
    Entity,
    Link,
    Mention,
    Node,
    NodeId,
    Sentence,
    SentencePair,
    corpus_statistics,
    with_placeholder_trees,
    write_conllu,
)
from projection import Fate, Outcome, Projection
from scoring import bootstrap_interval, paired_bootstrap, score
from workflows.report import GoldResult, RunSummary, Sample, tally_document


def document(*lines, id="story"):
    """`[e1` or `[e1:SRC` opens a mention, and `]` closes it on its head. `∅` is the next word's subject."""
    sentences, mentions = [], defaultdict(list)
    for number, line in enumerate(lines):
        words, empty_nodes, ids, opened = [], [], [], []
        for token in line.split():
            if token.startswith("["):
                opened.append((*token[1:].partition(":")[::2], len(ids)))
            elif token == "]":
                entity, src, start = opened.pop()
                mentions[entity].append(Mention(number, tuple(ids[start:]), ids[-1], (("src", src),) if src else ()))
            elif token == "∅":
                ids.append(NodeId(len(words), 1))
                empty_nodes.append(Node(ids[-1], "_", deps=f"{len(words) + 1}:nsubj"))
            else:
                ids.append(NodeId(len(words) + 1))
                words.append(Node(ids[-1], token))
        sentences.append(Sentence(tuple(words), tuple(empty_nodes)))
    return Document(id, tuple(sentences), tuple(Entity(name, tuple(chain)) for name, chain in mentions.items()))


def save(path, *documents):
    write_conllu(map(with_placeholder_trees, documents), path)
    return path


ENGLISH = document(
    "[e1 Marta ] repairs [e2 the old clock ] .",
    "[e1 She ] winds [e2 it ] on [e3 Sundays ] .",
    "[e4 [e1 Her ] neighbours ] complain .",
)
SPANISH = document(
    "[e7:e1.1 Marta ] repara [e8:e2.1 el viejo reloj ] .",
    "[e7:e1.2 ∅ ] Da cuerda los [e9:e3.1 domingos ] .",
    "[e6:e4.1 [e7:e1.3 Sus ] vecinos ] se quejan .",
)


def sample(id="story", confidence=0.9):
    """ENGLISH projected onto SPANISH: `She` becomes a zero, and `it` is lost."""
    links = ["0-0 1-1 2-2 3-3 4-4 5-5", "1-0 1-1 4-3 5-4", "0-0 1-1 2-3 3-4"]
    alignment = tuple(
        SentencePair((n,), (n,), tuple(Link(*map(int, link.split("-"))) for link in line.split()))
        for n, line in enumerate(links)
    )
    targets = {dict(mention.attributes)["src"]: mention for entity in SPANISH.entities for mention in entity.mentions}
    outcomes = []
    for entity in ENGLISH.entities:
        for number, mention in enumerate(entity.mentions, 1):
            target = targets.get(f"{entity.id}.{number}")
            fate = Fate.UNLINKED if target is None else Fate.ZERO if target.is_zero else Fate.MATCHED
            outcomes.append(Outcome(0, mention, "pronoun" if number > 1 else "noun phrase", fate, target, confidence))
    return Sample(ENGLISH, alignment, Projection(replace(SPANISH, id=id), tuple(outcomes), {}))


def gold_result(zero_shot, projected, name="gold.conllu"):
    """Each resolver is a string with a letter for each document: `r` where it is right, `w` where partly wrong."""
    wrong = replace(ENGLISH, entities=ENGLISH.entities[1:])
    before, after = (
        score([ENGLISH] * len(letters), [ENGLISH if letter == "r" else wrong for letter in letters])
        for letters in (zero_shot, projected)
    )
    intervals = (bootstrap_interval(scores, samples=200) for scores in (before, after))
    return GoldResult(
        name, "head", len(projected), before, after, *intervals, paired_bootstrap(before, after, samples=200)
    )


def run_summary(**changes):
    shown = sample()
    tally = tally_document(shown.source, shown.alignment, shown.projection)
    summary = RunSummary(
        "en", "es", "tales", tally, corpus_statistics([ENGLISH]), corpus_statistics([SPANISH]), [shown]
    )
    return replace(summary, **changes)
