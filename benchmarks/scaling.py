"""Time per document and peak memory of `project run` as the corpus grows, with tiny models and very short documents.

    python benchmarks/scaling.py [--sizes 150 1500 15000]

The models are made here from the bundled sample, so nothing is downloaded. Training has the same budget of steps at
every size, as it has on any large corpus.
"""

import argparse
import json
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import psutil

from corpora import read_documents, sample_corpus

GOLD = sample_corpus() / "gold.de.conllu"
WORDS = 12  # in a document
STEPS = 50


def make_models(folder: Path) -> list[str]:
    """The settings that select them."""
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer, logging

    from resolvers import Corpus, TrainingSettings, train

    logging.disable_progress_bar()
    forms = {form for document in read_documents(GOLD) for sentence in document.sentences for form in sentence.forms}
    digits = [prefix + digit for digit in "0123456789" for prefix in ("", "##")]
    pieces = dict.fromkeys(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "##o", *digits, *sorted(forms)])
    encoder = folder / "encoder"
    BertTokenizer({piece: id for id, piece in enumerate(pieces)}, do_lower_case=False).save_pretrained(encoder)
    torch.manual_seed(0)
    shape = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
    BertModel(BertConfig(vocab_size=len(pieces), **shape)).save_pretrained(encoder)
    settings = TrainingSettings(str(encoder), adapter_rank=2, epochs=20, head_learning_rate=3e-3, dropout=0)
    train([Corpus((GOLD,), "sample")], folder / "resolver", settings)
    return [f"resolver={folder / 'resolver'}", f"aligner_encoder={encoder}"]


def write_corpus(stem: Path, documents: int) -> None:
    """Every document has its own number, so that none is served from the cache of another."""
    sentences = [s.forms for document in read_documents(GOLD) for s in document.sentences if len(s.words) >= WORDS]
    for lang, ending in (("de", ""), ("nds", "o")):
        with Path(f"{stem}.{lang}").open("w", encoding="utf-8") as file:
            for number in range(documents):
                words = sentences[number % len(sentences)][: WORDS - 1]
                print(*(word + ending for word in words), number, end="\n\n", file=file)


def measure(folder: Path, documents: int, settings: list[str], workers: int) -> dict[str, float]:
    """Seconds, and the peak megabytes of the driver, of a worker, and of a worker while it trains."""
    corpus, out = folder / f"corpus{documents}", folder / f"runs{documents}"
    write_corpus(corpus, documents)
    # One thread a worker, in training too: tiny models gain nothing from more.
    settings = [*settings, "check_translation=false", f"training.steps={STEPS}", "cores=1"]
    command = [Path(sys.executable).with_name("project"), "run", "de-nds", "--corpus", corpus, "--out", out]
    command += ["--workers", str(workers), *(word for setting in settings for word in ("--set", setting))]
    peaks = Counter[str]()
    start = time.perf_counter()
    with tempfile.TemporaryFile("w+") as log, psutil.Popen(command, stdout=log, stderr=log) as driver:
        while driver.poll() is None:
            is_training = any((out / "de-nds" / "cache" / "checkpoints").glob("*"))
            with suppress(psutil.Error):
                worker = max((child.memory_info().rss for child in driver.children()), default=0)
                peaks |= {"driver": driver.memory_info().rss, "training" if is_training else "worker": worker}
            time.sleep(0.1)
        seconds = time.perf_counter() - start
        if driver.returncode:
            log.seek(0)
            sys.exit(log.read())
    projected = json.loads((out / "de-nds" / "scores.json").read_text())["documents"]
    assert sum(projected.values()) == documents
    return {"seconds": seconds, **{name: peaks[name] / 1e6 for name in ("driver", "worker", "training")}}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--sizes", type=int, nargs="+", default=[150, 1500, 15000], help="numbers of documents")
    parser.add_argument("--workers", type=int, default=2)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        settings = make_models(Path(name))
        print("| Documents | Seconds | ms a document | ms a further document | Driver MB | Worker MB | Training MB |")
        print("|---|---|---|---|---|---|---|")
        earlier = None
        for size in sorted(set(arguments.sizes)):
            result = measure(Path(name), size, settings, arguments.workers)
            seconds = result.pop("seconds")
            # Starting workers and training cost the same at every size, and this difference leaves them out.
            further = f"{1000 * (seconds - earlier[1]) / (size - earlier[0]):.1f}" if earlier else ""
            memory = " | ".join(f"{peak:.0f}" for peak in result.values())
            print(f"| {size:,} | {seconds:.0f} | {1000 * seconds / size:.1f} | {further} | {memory} |", flush=True)
            earlier = size, seconds


if __name__ == "__main__":
    main()
