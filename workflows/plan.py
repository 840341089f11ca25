"""What a job still has to do, and about how much time and disk that takes."""

from collections.abc import Sequence
from dataclasses import dataclass

from resolvers import TrainingSettings
from resolvers.folder import WEIGHTS_FILE
from workflows.assembly import ProjectedCorpus, corpus_key, held_out_count
from workflows.intake import Entry, Intake
from workflows.job import Job, Resource
from workflows.predicting import prediction_key
from workflows.stages import MODEL_STAGES, ModelStage, stage_key, stage_words
from workflows.training import trained_model, training_stage

# Rough, for one CPU core that has bfloat16, with the default models. benchmarks/throughput.py measures them.
WORDS_PER_SECOND = {"links": 1350, "source": 900, "target": 800, "projection": 12_000, "training": 380, "scoring": 900}
WORDS_PER_SUBWORD = 0.65
BYTES_PER_WORD = 350
BYTES_PER_DOCUMENT = 10_000  # the unused ends of its files' blocks
COPIES_OF_WEIGHTS = 14  # two checkpoints have them in full precision, with the optimiser's state


@dataclass(frozen=True)
class Work:
    stage: str
    words: int
    documents: int | None = None

    @property
    def core_seconds(self) -> float:
        return self.words / WORDS_PER_SECOND[self.stage.split()[0]]


@dataclass(frozen=True)
class Plan:
    """`corpus` is None until it is whole in the cache. `missing` has the documents that each model has yet to see."""

    job: Job
    intake: Intake
    corpus_key: str
    corpus: ProjectedCorpus | None
    missing: dict[ModelStage, list[Entry]]
    work: list[Work]

    @property
    def disk_bytes(self) -> int:
        entries = [] if self.corpus else self.intake.entries
        weights = (self.job.resolvers[0].path / WEIGHTS_FILE).stat().st_size
        models = sum(work.stage.startswith("training") for work in self.work)
        corpus = sum(BYTES_PER_WORD * entry.target_words + BYTES_PER_DOCUMENT for entry in entries)
        return corpus + models * COPIES_OF_WEIGHTS * weights


def make_plan(job: Job, intake: Intake, claimed: set[str]) -> Plan:
    """`claimed` gathers the results that some plan will make, so that none is made twice."""
    key = corpus_key(job, intake.entries)
    corpus = ProjectedCorpus(job.cache.folder("corpus", key)) if job.cache.has_folder("corpus", key) else None
    missing = {} if corpus else {stage: _missing(job, stage, intake.entries, claimed) for stage in MODEL_STAGES}
    work = [_document_work(stage, entries) for stage, entries in missing.items()]
    work += [] if corpus else [_document_work("projection", intake.entries)]
    work += _model_work(job, intake, corpus)
    return Plan(job, intake, key, corpus, missing, [each for each in work if each.words or each.documents])


def _missing(job: Job, stage: ModelStage, entries: Sequence[Entry], claimed: set[str]) -> list[Entry]:
    missing = []
    for entry in entries:
        key = stage_key(job, stage, entry)
        claim = key if stage == "source" else job.pair + key
        if claim not in claimed and not job.cache.has(stage, key):
            claimed.add(claim)
            missing.append(entry)
    return missing


def _document_work(stage: str, entries: Sequence[Entry]) -> Work:
    return Work(stage, sum(stage_words(stage, entry) for entry in entries), len(entries))


def _model_work(job: Job, intake: Intake, corpus: ProjectedCorpus | None) -> list[Work]:
    texts = {gold.path: words for gold, words in zip(job.gold, intake.gold_words, strict=True)}
    words = sum(entry.target_words for entry in intake.entries)
    unresolved = 0
    if corpus:
        sizes = corpus.summary()["words"]
        texts |= dict.fromkeys(corpus.held_out, sizes["held-out"])
        words = sizes["train"]
    else:
        held_out = held_out_count(job, len(intake.entries)) * words // len(intake.entries)
        unresolved = held_out * (1 + len(job.trainings))
        words -= 2 * held_out

    def words_to_resolve(model: Resource | None) -> int:
        has = job.cache.has_folder
        return sum(size for text, size in texts.items() if not has("prediction", prediction_key(job, model, text)))

    work = []
    unresolved += words_to_resolve(None)
    for settings in job.trainings:
        model = corpus and trained_model(job, corpus, settings)
        if not model or not job.cache.has_folder("model", model.key):
            work.append(Work(training_stage(job, settings), _training_words(settings, words)))
        unresolved += words_to_resolve(model) if model else sum(texts.values())
    return [*work, Work("scoring", unresolved)]


def _training_words(settings: TrainingSettings, corpus_words: int) -> int:
    budget = (settings.steps or float("inf")) * settings.batch_size * settings.window * WORDS_PER_SUBWORD
    return max(1, round(min(settings.epochs * corpus_words, budget)))
