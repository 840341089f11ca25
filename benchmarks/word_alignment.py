"""Word alignment against gold links: ours beside plain LaBSE, pronouns apart, and the speed beside SimAlign's.

Usage: python benchmarks/word_alignment.py DATA_FOLDER [--split dev|test] [--fit] [--speed]
"""

import argparse
import subprocess
import sys
import time
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import numpy as np
from scipy.special import expit, softmax

from align import WordAligner, read_links, score_links
from align.link_model import WEIGHTS, EncodedWords, best_of_subwords, link_features, link_probabilities
from align.texts import read_word_pairs
from align.words import THRESHOLD
from corpora import Link

SUBJECTS = {"i", "you", "he", "she", "it", "we", "they"}
PRONOUNS = SUBJECTS | {"me", "him", "her", "us", "them", "my", "your", "his", "its", "our", "their"}
PRONOUNS |= {"myself", "yourself", "himself", "herself", "itself", "ourselves", "themselves"}
TIMED_PAIRS = 1000
SIMALIGN = """
import sys, simalign
aligner = simalign.SentenceAligner(model="google-bert/bert-base-multilingual-cased", matching_methods="a")
for line in open(sys.argv[1], encoding="utf-8"):
    print(aligner.get_word_aligns(*(side.split() for side in line.split("\\t")))["inter"])
"""


@dataclass(frozen=True)
class Example:
    source: EncodedWords
    target: EncodedWords
    gold: tuple[Link, ...]


def load(path: Path, aligner: WordAligner) -> list[Example]:
    sides = aligner.encode(list(chain.from_iterable(read_word_pairs(path, None))))
    return [Example(*fields) for fields in zip(sides[::2], sides[1::2], read_links(path), strict=True)]


def links_above(scores: np.ndarray, threshold: float = THRESHOLD) -> list[Link]:
    return [Link(i, j, scores[i, j]) for i, j in np.argwhere(scores >= threshold).tolist()]


def ours(example: Example) -> list[Link]:
    return links_above(link_probabilities(example.source, example.target).round(2))


def plain_softmax(example: Example) -> list[Link]:
    """AccAlign's rule, without its fine-tuning: a softmax above 0.1 in both directions."""
    products = example.source.contextual @ example.target.contextual.T
    both = np.minimum(softmax(products, axis=0), softmax(products, axis=1))
    return links_above(best_of_subwords(both, example.source, example.target), 0.1)


def plain_argmax(example: Example) -> list[Link]:
    """SimAlign's rule: subwords that are each other's nearest."""
    source, target = (side.contextual for side in (example.source, example.target))
    cosines = source @ target.T / np.outer(np.linalg.norm(source, axis=1), np.linalg.norm(target, axis=1))
    mutual = (cosines == cosines.max(axis=0)) & (cosines == cosines.max(axis=1, keepdims=True))
    return links_above(best_of_subwords(mutual, example.source, example.target), 1)


def print_quality(sets: dict[str, list[Example]]) -> None:
    everything = list(chain.from_iterable(sets.values()))
    print(f"{'AER':<16}{''.join(f'{name:>7}' for name in sets)}   mean  pronouns: P, R   unlinked subjects linked")
    for name, method in {"LaBSE, softmax": plain_softmax, "LaBSE, argmax": plain_argmax, "ours": ours}.items():
        rates = [
            score_links([e.gold for e in examples], map(method, examples)).error_rate for examples in sets.values()
        ]
        found = [method(example) for example in everything]
        pronouns = score_links(
            [of_pronouns(example, example.gold) for example in everything], map(of_pronouns, everything, found)
        )
        dropped = [
            any(link.source == index for link in links)
            for example, links in zip(everything, found, strict=True)
            for index, form in enumerate(example.source.forms)
            if form.lower() in SUBJECTS and all(link.source != index for link in example.gold)
        ]
        print(
            f"{name:<16}{''.join(f'{rate:7.2f}' for rate in [*rates, mean(rates)])}"
            f"{pronouns.precision:10.1f}{pronouns.recall:6.1f}{sum(dropped):8} of {len(dropped)}"
        )
    outcomes = [(link.score, link[:2] in {gold[:2] for gold in e.gold}) for e in everything for link in ours(e)]
    for low, high in ((0.4, 0.6), (0.6, 0.8), (0.8, 0.9), (0.9, 1.01)):
        right = [is_right for score, is_right in outcomes if low <= score < high]
        print(f"Of {len(right):,} links with scores from {low} to {high:.1f}, {mean(right):.0%} are right.")


def of_pronouns(example: Example, links: list[Link] | tuple[Link, ...]) -> list[Link]:
    return [link for link in links if example.source.forms[link.source].lower() in PRONOUNS]


def features(example: Example) -> np.ndarray:
    """[source words, target words, feature]"""
    named = dict(link_features(example.source, example.target))
    return np.stack(np.broadcast_arrays(*(named[name] for name in WEIGHTS)), axis=-1)


def fit(examples: list[Example]) -> np.ndarray:
    """Logistic regression by Newton's method, with a light L2 penalty."""
    inputs = np.concatenate([features(example).reshape(-1, len(WEIGHTS)) for example in examples])
    labels = []
    for example in examples:
        gold = {link[:2] for link in example.gold}
        labels += [cell in gold for cell in np.ndindex(len(example.source), len(example.target))]
    weights, penalty = np.zeros(len(WEIGHTS)), 1 / 30
    for _ in range(15):
        predicted = expit(inputs @ weights)
        curvature = inputs.T * (predicted * (1 - predicted)) @ inputs + penalty * np.eye(len(weights))
        weights -= np.linalg.solve(curvature, inputs.T @ (predicted - labels) + penalty * weights)
    return weights


def print_fit(sets: dict[str, list[Example]]) -> None:
    print("WEIGHTS =", dict(zip(WEIGHTS, fit(list(chain(*sets.values()))).round(2).tolist(), strict=True)))
    rates = {}
    for name, examples in sets.items():
        weights = fit([example for other in sets if other != name for example in sets[other]])
        found = [links_above(expit(features(example) @ weights).round(2)) for example in examples]
        rates[name] = round(score_links([example.gold for example in examples], found).error_rate, 2)
    print(f"AER with each language left out of the fit: {rates}, mean {mean(rates.values()):.2f}")


def print_speed(folder: Path, count: int) -> None:
    """Whole processes. Four languages are mixed, as the gold sets have fewer than 1,000 pairs each."""
    paths = [folder / f"en-{lang}" / f"{split}.tsv" for lang in ("es", "ru", "hu", "nl") for split in ("test", "dev")]
    pairs = islice((pair for path in paths for pair in read_word_pairs(path, None)), count)
    with TemporaryDirectory() as scratch:
        text = Path(scratch) / "pairs.tsv"
        text.write_text("".join(f"{' '.join(one)}\t{' '.join(other)}\n" for one, other in pairs), encoding="utf-8")
        seconds = []
        for command in ([Path(sys.executable).with_name("project"), "align"], [sys.executable, "-c", SIMALIGN]):
            start = time.perf_counter()
            subprocess.run([*command, text], check=True, capture_output=True)
            seconds.append(time.perf_counter() - start)
    print(f"{count:,} pairs: ours {seconds[0]:.1f} s, SimAlign {seconds[1]:.1f} s, {seconds[1] / seconds[0]:.1f} times")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", choices=["dev", "test"], default="dev")
    parser.add_argument("--fit", action="store_true", help="estimate the link model's weights on the dev sets")
    parser.add_argument("--speed", type=int, nargs="?", const=TIMED_PAIRS, metavar="PAIRS", help="time it instead")
    options = parser.parse_args()
    folder = options.data / "word-alignment"
    if options.speed:
        print_speed(folder, options.speed)
        return
    aligner = WordAligner()
    split = "dev" if options.fit else options.split
    sets = {path.parent.name: load(path, aligner) for path in sorted(folder.glob(f"*/{split}.tsv"))}
    print_quality(sets)
    if options.fit:
        print_fit(sets)


if __name__ == "__main__":
    main()
