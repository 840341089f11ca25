"""Resolving the texts on which a run is judged. Where a function takes a model, None is the zero-shot resolver."""

import json
import time
from contextlib import ExitStack
from pathlib import Path

from corpora import open_conllu, read_documents, without_coreference
from workflows.assembly import ProjectedCorpus
from workflows.cache import digest
from workflows.job import Job, Resource
from workflows.stages import held_resolver
from workflows.training import LOG_FILE
from workflows.worker import report_progress


def prediction_key(job: Job, model: Resource | None, text: Path) -> str:
    models = (model,) if model else job.resolvers
    return digest(job.resolving_key(models), _file_names(job, model), job.cache.fingerprint([text]))


def prediction_folder(job: Job, model: Resource | None, text: Path) -> Path:
    return job.cache.folder("prediction", prediction_key(job, model, text))


def prediction_file(job: Job, model: Resource | None, text: Path, scheme: str) -> Path:
    return prediction_folder(job, model, text) / _file_names(job, model)[scheme]


def _file_names(job: Job, model: Resource | None) -> dict[str, str]:
    """One for each scheme, by number, since a scheme's name may be any text."""
    schemes = (job.scheme,) if model else job.zero_shot_schemes
    return {scheme: f"{number}.conllu" for number, scheme in enumerate(schemes)}


def predict(job: Job, model: Resource | None, text: Path) -> None:
    def fill(folder: Path) -> None:
        resolver = held_resolver((model,), alone=True) if model else held_resolver(job.resolvers)
        start, names = time.perf_counter(), _file_names(job, model)
        with ExitStack() as files:
            writers = {scheme: files.enter_context(open_conllu(folder / name)) for scheme, name in names.items()}
            for document in read_documents(text):
                for scheme, answer in resolver.resolve_by_scheme(without_coreference(document), names).items():
                    writers[scheme](answer)
                report_progress(job.pair, "scoring", advance=document.word_count)
        (folder / LOG_FILE).write_text(json.dumps({"seconds": time.perf_counter() - start}))

    job.cache.ensure_folder("prediction", prediction_key(job, model, text), fill)


def predict_held_out(job: Job, model: Resource | None, corpus: ProjectedCorpus) -> None:
    for text in corpus.held_out:
        predict(job, model, text)
