"""Times each command as a whole process, and its Python call in a warm one, on a tiny and a large input.

Usage: python benchmarks/commands.py DATA_FOLDER
"""

import argparse
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from gold_sets import gold_set

import workflows
from align import WordAligner
from corpora import Document, check_file, convert, corpus_statistics, read_documents, write_conllu
from resolvers import FINE_TUNING, Corpus, Resolver, train
from scoring import score
from workflows.report import write_view

PROJECT = Path(sys.executable).with_name("project")


def seconds(call: Callable[[], object]) -> str:
    start = time.perf_counter()
    call()
    return f"{time.perf_counter() - start:.2f}"


def command(*arguments: object) -> str:
    return seconds(partial(subprocess.run, [PROJECT, *map(str, arguments)], check=True, capture_output=True))


def without_models(documents: list[Document], folder: Path) -> dict[str, tuple[str, str]]:
    write_conllu(documents, file := folder / "corpus.conllu")
    page, other = folder / "view.html", folder / "other.conllu"
    return {
        "score": (command("score", file, file), seconds(lambda: score(read_documents(file), read_documents(file)))),
        "check": (command("check", file), seconds(lambda: check_file(file))),
        "stats": (command("stats", file), seconds(lambda: corpus_statistics(read_documents(file)))),
        "convert": (command("convert", file, "-o", other), seconds(lambda: convert([file], other))),
        "view": (command("view", file, "-o", page), seconds(lambda: write_view(file, page))),
    }


def with_models(english: list[Document], german: list[Document], folder: Path) -> dict[str, tuple[str, str]]:
    source, target, out = folder / "en.conllu", folder / "de.conllu", folder / "out.conllu"
    write_conllu(english, source)
    write_conllu(german, target)
    sides = ([sentence.forms for document in side for sentence in document.sentences] for side in (english, german))
    pairs, resolver, aligner = list(zip(*sides, strict=True)), Resolver.load(), WordAligner()
    return {
        "resolve": (command("resolve", target, "-o", out), seconds(lambda: list(map(resolver.resolve, german)))),
        "align": (command("align", source, target), seconds(lambda: aligner.align(pairs))),
        "transfer": (
            command("transfer", source, target, "-o", out, "--lang", "de"),
            seconds(lambda: workflows.transfer_files([source], target, out, "de", quiet=True)),
        ),
        "train": (
            command("train", target, "--init", "bundled", "-o", folder / "first"),
            seconds(lambda: train([Corpus((target,), "onto")], folder / "second", FINE_TUNING, init="bundled")),
        ),
    }


def first_sentences(document: Document, count: int = 3) -> list[Document]:
    entities = (replace(e, mentions=tuple(m for m in e.mentions if m.sentence < count)) for e in document.entities)
    return [replace(document, sentences=document.sentences[:count], entities=tuple(e for e in entities if e.mentions))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder that holds gold/")
    data = parser.parse_args().data
    english, german = (gold_set(data, f"{lang}_parcorfull/train") for lang in ("en", "de"))
    large = gold_set(data, "en_gum/train")
    print(f"--help: {command('--help')} s")
    for measure, inputs in ((without_models, [large]), (with_models, [english, german])):
        sizes = [[first_sentences(side[0]) for side in inputs], inputs]
        print("Words:", *(f"{sum(document.word_count for document in sides[-1]):,}" for sides in sizes))
        with TemporaryDirectory() as small_folder, TemporaryDirectory() as large_folder:
            tiny, big = measure(*sizes[0], Path(small_folder)), measure(*sizes[1], Path(large_folder))
        for name in tiny:
            print(f"| `{name}` | {' | '.join(tiny[name] + big[name])} |", flush=True)


if __name__ == "__main__":
    main()
