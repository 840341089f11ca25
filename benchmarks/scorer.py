"""Times `project score` and the official CorefUD scorer as whole processes, and compares what they print.

Usage: python benchmarks/scorer.py DATA_FOLDER OFFICIAL_SCORER_FOLDER
"""

import argparse
import lzma
import random
import subprocess
import sys
import time
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from corpora import Document, Entity, Mention, NodeId, document_from_words, with_placeholder_trees, write_conllu

LARGE_CASES = {
    "AnCora test": ("gold/es_ancora/test.conllu.xz", "scorer-cases/large/es_ancora-test.perturbed.conllu.xz"),
    "LitBank dev": ("gold/en_litbank/dev.conllu.xz", "scorer-cases/large/en_litbank-dev.perturbed.conllu.xz"),
}
MENTIONS, MENTIONS_PER_SENTENCE, WORDS_PER_MENTION = 5000, 4, 5


def long_document(error_rate: float) -> Document:
    """5,000 mentions in about 1,250 entities. At that rate each, a mention is lost, resized, or linked wrongly."""
    truth, noise = random.Random(0), random.Random(1)
    chains = defaultdict(list)
    for index in range(MENTIONS):
        sentence, slot = divmod(index, MENTIONS_PER_SENTENCE)
        entity, length = truth.randrange(MENTIONS // 4), truth.randint(1, 3)
        if noise.random() < error_rate:
            continue
        if noise.random() < error_rate:
            length += 1
        if noise.random() < error_rate:
            entity = noise.randrange(MENTIONS // 4)
        nodes = tuple(NodeId(slot * WORDS_PER_MENTION + word) for word in range(1, length + 1))
        chains[entity].append(Mention(sentence, nodes, nodes[0]))
    words = [["word"] * MENTIONS_PER_SENTENCE * WORDS_PER_MENTION] * (MENTIONS // MENTIONS_PER_SENTENCE)
    entities = tuple(Entity(f"e{number}", tuple(chain)) for number, chain in chains.items())
    return with_placeholder_trees(replace(document_from_words(words, id="long"), entities=entities))


def best_time(command: list[str | Path], repeats: int) -> tuple[float, list[str]]:
    """The shortest wall-clock time, and the printed lines."""
    seconds = []
    for _ in range(repeats):
        start = time.perf_counter()
        output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        seconds.append(time.perf_counter() - start)
    return min(seconds), output.splitlines()


def compare(name: str, files: list[Path], official_folder: Path, repeats: int) -> None:
    ours, our_lines = best_time([Path(sys.executable).parent / "project", "score", *files], repeats)
    official, their_lines = best_time([sys.executable, official_folder / "corefud-scorer.py", *files], repeats)
    # A line of figures follows its metric's name.
    lines = zip(["heading", *our_lines[:-1]], our_lines, their_lines, strict=True)
    differing = ", ".join(metric for metric, our_line, their_line in lines if our_line != their_line)
    print(f"| {name} | {official:.2f} s | {ours:.2f} s | {official / ours:.1f} | {differing or 'none'} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder that holds gold/ and scorer-cases/")
    parser.add_argument("official", type=Path, help="the folder that holds corefud-scorer.py")
    parser.add_argument("--repeats", type=int, default=3, help="runs on each corpus; the long document runs once")
    arguments = parser.parse_args()

    print("| Case | Official scorer | `project score` | Times as fast | Lines that differ |\n|---|---|---|---|---|")
    with TemporaryDirectory() as folder:
        files = [Path(folder, "key.conllu"), Path(folder, "response.conllu")]
        for name, sources in LARGE_CASES.items():
            for source, file in zip(sources, files, strict=True):
                file.write_bytes(lzma.decompress((arguments.data / source).read_bytes()))
            compare(name, files, arguments.official, arguments.repeats)
        for error_rate, file in zip([0.0, 0.15], files, strict=True):
            write_conllu([long_document(error_rate)], file)
        compare("One document of 5,000 mentions", files, arguments.official, repeats=1)


if __name__ == "__main__":
    main()
