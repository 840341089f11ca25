"""From projected documents to the corpus, to the files that train and judge a resolver, and to their summary."""

import heapq
import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from corpora import Document, InputError, Statistics, document_from_json, write_conllu
from workflows.cache import digest
from workflows.intake import Entry
from workflows.job import Job
from workflows.report import Tally, choose_samples
from workflows.stages import SUMMARY_VERSION, SetAside, projected

VERSION = 1
MAX_HELD_OUT_SHARE = 0.05


@dataclass(frozen=True)
class ProjectedCorpus:
    """A folder in the cache. `dev` chooses checkpoints; `held_out` neither trains nor chooses."""

    folder: Path

    @property
    def conllu(self) -> Path:
        return self.folder / "projected.conllu"

    @property
    def source(self) -> Path:
        return self.folder / "source.conllu"

    @property
    def train(self) -> tuple[Path, ...]:
        return (self.folder / "train.conllu",)

    @property
    def dev(self) -> tuple[Path, ...]:
        return tuple(self.folder.glob("dev.conllu"))

    @property
    def held_out(self) -> tuple[Path, ...]:
        return tuple(self.folder.glob("held-out.conllu"))

    def summary(self) -> dict[str, Any]:
        return json.loads((self.folder / "summary.json").read_bytes())


def corpus_key(job: Job, entries: Iterable[Entry]) -> str:
    options = job.settings.dropped, job.settings.held_out
    return digest(VERSION, SUMMARY_VERSION, job.projecting_key, options, [entry.key for entry in entries])


def held_out_count(job: Job, documents: int) -> int:
    """The size of each of the two sets that do not train."""
    return min(job.settings.held_out, int(MAX_HELD_OUT_SHARE * documents))


def assemble(job: Job, key: str, language: dict[str, Any], entries: Iterable[Entry]) -> ProjectedCorpus:
    return ProjectedCorpus(job.cache.ensure_folder("corpus", key, _Assembler(job, language, entries).fill))


class _Assembler:
    """Streams the documents, and keeps only sums and entries."""

    def __init__(self, job: Job, language: dict[str, Any], entries: Iterable[Entry]) -> None:
        self.job = job
        self.language = language
        self.entries = entries
        self.kept: list[Entry] = []
        self.confidences: list[float] = []
        self.labelled: set[str] = set()
        self.set_aside: list[tuple[str, str]] = []
        self.tally = Tally()
        self.statistics = {"source_statistics": Statistics(), "target_statistics": Statistics()}
        self.seconds = Counter[str]()

    def fill(self, folder: Path) -> None:
        write_conllu(self._counted_documents(), ProjectedCorpus(folder).conllu)
        self._refuse_failures()
        self._write(self.kept, ProjectedCorpus(folder).source, side="source")
        parts = self._split()
        for name, entries in parts.items():
            if entries:
                self._write(entries, folder / f"{name}.conllu")
        summary = {
            "documents": {name: len(entries) for name, entries in parts.items()},
            "words": {name: sum(entry.target_words for entry in entries) for name, entries in parts.items()},
            "set_aside": self.set_aside,
            "tally": vars(self.tally),
            "samples": [self.kept[position] for position in choose_samples(self.confidences)],
            "seconds": self.seconds,
            **self.language,
            **{name: statistics.to_json() for name, statistics in self.statistics.items()},
        }
        (folder / "summary.json").write_text(json.dumps(summary))

    def _counted_documents(self) -> Iterator[Document]:
        for entry in self.entries:
            try:
                result = projected(self.job, entry, self.language)
            except SetAside as reason:
                self.set_aside.append((entry.id, f"set aside: {reason}"))
                continue
            self.kept.append(entry)
            self.confidences.append(result["confidence"])
            if result["has_entities"]:
                self.labelled.add(entry.target)
            self.tally += Tally.from_json(result["tally"])
            self.seconds.update(result["seconds"])
            for name in self.statistics:
                self.statistics[name] += Statistics.from_json(result[name])
            yield document_from_json(result["document"])

    def _refuse_failures(self) -> None:
        failed, total = len(self.set_aside), len(self.set_aside) + len(self.kept)
        if not self.kept or failed > max(1, self.job.settings.max_set_aside * total):
            document, reason = self.set_aside[0]
            raise InputError(
                f"{failed} of {total} documents failed; {document}, for one, was {reason}. "
                "Mend the cause, or allow more with the setting max_set_aside. The finished work is kept."
            )
        if not self.labelled:
            raise InputError(
                f"No entity of {self.job.corpus.name} could be projected, so there is nothing to train on. "
                "Give running text, whose two sides are translations of each other."
            )

    def _split(self) -> dict[str, list[Entry]]:
        """By the hash of the text, so that copies of a document stay together and more documents change little."""
        count = held_out_count(self.job, len(self.labelled))
        chosen = heapq.nsmallest(2 * count, self.labelled)
        names = {target: ("dev", "held-out")[rank % 2] for rank, target in enumerate(chosen)}
        parts: dict[str, list[Entry]] = {"train": [], "dev": [], "held-out": []}
        for entry in self.kept:
            parts[names.get(entry.target, "train")].append(entry)
        return parts

    def _write(self, entries: list[Entry], path: Path, side: str = "document") -> None:
        results = (projected(self.job, entry, self.language) for entry in entries)
        write_conllu((document_from_json(result[side]) for result in results), path)
