"""Training the target resolver."""

import json
import shutil
import time
from dataclasses import asdict
from pathlib import Path

import resolvers
from resolvers import Corpus, TrainingSettings
from resolvers.folder import CHECKPOINT_FILE
from workflows.assembly import ProjectedCorpus
from workflows.cache import digest
from workflows.job import Job, Resource, keys
from workflows.worker import release_models, report_progress, use_threads

LOG_FILE = "log.json"


def training_stage(job: Job, settings: TrainingSettings) -> str:
    return "training" if len(job.trainings) == 1 else f"training {settings.seed}"


def trained_model(job: Job, corpus: ProjectedCorpus, settings: TrainingSettings) -> Resource:
    """Where the model is or will be. It depends on the content of its files, however they came about."""
    data = job.cache.fingerprint(corpus.train), job.cache.fingerprint(corpus.dev), keys(*job.mix)
    key = digest(job.resolving_key(job.resolvers[:1]), data, job.mix_scheme, asdict(settings))
    return Resource(f"seed{settings.seed}", job.cache.folder("model", key) / "model", key)


def train(job: Job, corpus: ProjectedCorpus, settings: TrainingSettings) -> Resource:
    model = trained_model(job, corpus, settings)
    checkpoints = job.cache.folder("checkpoints", model.key)
    stage = training_stage(job, settings)

    def fill(folder: Path) -> None:
        release_models()
        use_threads()
        mixed = [Corpus(tuple(each.path for each in job.mix), job.mix_scheme)] if job.mix else []
        start = time.perf_counter()
        if not (checkpoints / CHECKPOINT_FILE).exists():
            shutil.rmtree(checkpoints, ignore_errors=True)
        log = resolvers.train(
            [Corpus(corpus.train, job.scheme), *mixed],
            checkpoints / "best",  # the model's own folder is emptied at each restart
            settings,
            dev=[Corpus(corpus.dev, job.scheme)] if corpus.dev else [],
            init=job.resolvers[0].path,
            checkpoints=checkpoints,
            progress=lambda done, total: report_progress(job.pair, stage, completed=done, total=total),
        )
        shutil.copytree(checkpoints / "best", model.path)
        # After a restart, only the log knows of the earlier steps.
        wall_seconds = max(time.perf_counter() - start, log.seconds)
        (folder / LOG_FILE).write_text(json.dumps(asdict(log) | {"wall_seconds": wall_seconds}))

    job.cache.ensure_folder("model", model.key, fill)
    shutil.rmtree(checkpoints, ignore_errors=True)
    return model
