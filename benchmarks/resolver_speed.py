"""Times the resolver as a whole process: beside CorPipe 26 on the same encoder, and on one very long document.

Usage: python benchmarks/resolver_speed.py DATA_FOLDER [--corpipe FOLDER] [--long]
"""

import argparse
import os
import re
import subprocess
import sys
import time
from collections.abc import Sequence
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from corpora import Document, document_from_words, read_documents, without_coreference, write_conllu
from resolvers import fetch_model, read_config

PROJECT = Path(sys.executable).with_name("project")
DOCUMENTS = 8
PEER_BATCH, PEER_STEPS, OUR_STEPS = 4, 3, 60


def measure(command: Sequence[object], folder: Path) -> tuple[float, float, str]:
    """Seconds, peak memory in GB, and all that the process printed."""
    start = time.perf_counter()
    with (folder / "log").open("w") as log:
        process = subprocess.Popen(list(map(str, command)), cwd=folder, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
    output = (folder / "log").read_text()
    if status:
        sys.exit(output)
    return time.perf_counter() - start, usage.ru_maxrss / 1e6, output


def figure(pattern: str, output: str) -> float:
    return float(re.findall(pattern, output)[-1].replace(",", ""))


def beside_corpipe(documents: list[Document], corpipe: Path, folder: Path) -> None:
    """CorPipe's weights are not needed for its speed: it predicts with those of its own few steps of training."""
    write_conllu(documents, folder / "en_gum-corefud-train.conllu")
    write_conllu(map(without_coreference, documents), folder / "input.conllu")
    words = sum(document.word_count for document in documents)
    sentences = sum(len(document.sentences) for document in documents)
    peer = [sys.executable, corpipe / "corpipe26_onestage.py", "--threads", os.cpu_count()]
    training = [
        "--train",
        "--treebanks",
        "en_gum-corefud-train.conllu",
        "--encoder",
        read_config(fetch_model()).encoder,
    ]
    training += ["--epochs", "1", "--steps_per_epoch", str(PEER_STEPS), "--batch_size", str(PEER_BATCH)]

    output = measure([*peer, *training], folder)[2]
    theirs = PEER_BATCH * PEER_STEPS * words / sentences / figure(r"Epoch 1/1 ([\d.]+)s", output)
    output = measure([PROJECT, "train", "en_gum-corefud-train.conllu", "-o", "ours", "--steps", OUR_STEPS], folder)[2]
    ours = figure(r"([\d,]+) words a second", output)
    print(f"Training, labelled words a second: CorPipe {theirs:.1f}, ours {ours:.0f}, ratio {ours / theirs:.0f}")

    [weights] = folder.glob("logs/*/model01.pt")
    weights.rename(weights.with_name("model.pt"))
    theirs = measure([*peer, "--load", weights.parent, "--exp", "peer", "--test", "input.conllu"], folder)[0]
    ours = measure([PROJECT, "resolve", "input.conllu", "-o", "ours.conllu"], folder)[0]
    print(f"Resolving {words:,} words: CorPipe {theirs:.1f} s, ours {ours:.1f} s, ratio {theirs / ours:.1f}")


def long_documents(documents: list[Document], folder: Path) -> None:
    for size in (10_000, 100_000):
        sentences, words = [], 0
        for sentence in cycle(sentence for document in documents for sentence in document.sentences):
            sentences.append(sentence.forms)
            if (words := words + len(sentence.words)) >= size:
                break
        write_conllu([document_from_words(sentences)], folder / "long.conllu")
        seconds, memory, _ = measure([PROJECT, "resolve", "long.conllu", "-o", "out.conllu"], folder)
        print(f"One document of {words:,} words: {seconds:.1f} s, {memory:.2f} GB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder that holds gold/")
    parser.add_argument("--corpipe", type=Path, help="the folder of corpipe26_onestage.py; its imports must be there")
    parser.add_argument("--long", action="store_true", help="time documents of 10,000 and 100,000 words")
    arguments = parser.parse_args()
    documents = list(read_documents(arguments.data / "gold/en_gum/dev.conllu.xz"))
    with TemporaryDirectory() as folder:
        if arguments.corpipe:
            beside_corpipe(list(islice(documents, DOCUMENTS)), arguments.corpipe.resolve(), Path(folder))
        if arguments.long:
            long_documents(documents, Path(folder))


if __name__ == "__main__":
    main()
