"""Sentence alignment against the gold pairs of Text+Berg, and how the search grows with a document's length.

Usage: python benchmarks/sentence_alignment.py DATA_FOLDER [--split dev|test] [--growth]
"""

import argparse
import time
import tracemalloc
from pathlib import Path

import numpy as np

import align
from align.sentence_path import Side, best_path
from corpora import read_lines


def print_quality(folder: Path, split: str) -> None:
    aligner = align.SentenceAligner()
    paths = sorted(folder.glob(f"{split}*.defr"))
    found = [
        aligner.align_texts(*([line.strip() for line in read_lines(path.with_suffix(end))] for end in (".de", ".fr")))
        for path in paths
    ]
    score = align.score_sentence_pairs(map(align.read_sentence_pairs, paths), found)
    print(f"{split}: strict precision {score.precision:.1f}, recall {score.recall:.1f}, F1 {score.f1:.1f}")


def print_growth() -> None:
    """The search alone, on random vectors with noise: encoding is linear by nature."""
    random = np.random.default_rng(0)
    for size in (1000, 4000, 16000):
        vectors = random.standard_normal((size, 768), np.float32)
        source, target = (
            Side(vectors + random.standard_normal(vectors.shape, np.float32) / 2, np.ones(size)) for _ in "st"
        )
        tracemalloc.start()
        start = time.process_time()
        best_path(source, target)
        seconds, peak = time.process_time() - start, tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        print(f"{size:>6,} sentences: {seconds:.1f} s of CPU, {peak / 1e6:,.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", choices=["dev", "test"], default="dev")
    parser.add_argument("--growth", action="store_true")
    options = parser.parse_args()
    if options.growth:
        print_growth()
    else:
        print_quality(options.data / "sentence-alignment" / "textberg", options.split)


if __name__ == "__main__":
    main()
