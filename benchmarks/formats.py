"""The CorefUD reader and writer beside udapi's, and the tokeniser against UD's words.

python benchmarks/formats.py DATA
"""

import argparse
import gc
import logging
import time
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, pairwise
from pathlib import Path

import udapi

from corpora import document_from_text, format_conllu, parse_conllu, read_documents, read_lines, sentence_from_line
from corpora.sentences import surface_tokens


def ours(text: str) -> Iterator[str]:
    """Reads, pauses for the clock, and writes."""
    documents = parse_conllu(text)
    yield ""
    yield format_conllu(documents)


def theirs(text: str) -> Iterator[str]:
    document = udapi.Document()
    document.from_conllu_string(text)
    list(document.coref_entities)  # udapi reads coreference only when asked for it
    yield ""
    yield document.to_conllu_string()


def compare_round_trips(files: list[Path]) -> None:
    totals = {"coref-projection": Counter[str](), "udapi": Counter[str]()}
    seconds = {name: [0.0, 0.0] for name in totals}
    for file in files:
        text = "".join(f"{line}\n" for line in read_lines(file))
        for name, round_trip in zip(totals, (ours, theirs), strict=True):
            gc.collect()
            steps = round_trip(text)
            for step in range(2):
                start = time.process_time()
                written = next(steps)
                seconds[name][step] += time.process_time() - start
            steps.close()
            totals[name]["identical"] += written == text
            totals[name]["lines"] += (Counter(text.split("\n")) - Counter(written.split("\n"))).total()
    print(f"| {len(files)} files | Identical files | Lines changed | Reading, CPU s | Writing, CPU s |")
    print("|---|---|---|---|---|")
    for name, (reading, writing) in seconds.items():
        print(f"| {name} | {totals[name]['identical']} | {totals[name]['lines']} | {reading:.1f} | {writing:.1f} |")


def boundary_f1(gold: list[str], found: list[str]) -> float:
    """F1 of the pieces, each named by its place in the text without spaces, as in the UD shared tasks."""
    key, response = (
        set(pairwise(accumulate((len("".join(piece.split())) for piece in pieces), initial=0)))
        for pieces in (gold, found)
    )
    return 200 * len(key & response) / (len(key) + len(response))


def compare_tokens(files: list[Path]) -> None:
    print("\n| Treebank | Tokens, F1 | Sentences, F1 |\n|---|---|---|")
    for file in files:
        lang = file.name.partition("_")[0]
        sentences = [sentence for document in read_documents(file) for sentence in document.sentences]
        texts = [sentence.comment("text") or "" for sentence in sentences]
        # English clitics are split, so there the words count; elsewhere a multiword token stays whole.
        gold = [unit.form for s in sentences for unit in (s.words if lang == "en" else surface_tokens(s))]
        tokens = [form for text in texts for form in sentence_from_line(text, lang).forms]
        found = [sentence.comment("text") or "" for sentence in document_from_text(" ".join(texts), lang).sentences]
        print(f"| {file.name.partition('-')[0]} | {boundary_f1(gold, tokens):.1f} | {boundary_f1(texts, found):.1f} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with gold/*/*.conllu* and ud/*.conllu*")
    data = parser.parse_args().data
    logging.disable(logging.WARNING)  # udapi's
    compare_round_trips(sorted(data.glob("gold/*/*.conllu*")))
    compare_tokens(sorted(data.glob("ud/*.conllu*")))
