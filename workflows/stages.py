"""The stages that work on one document. Each takes its result from the cache, or makes it and whatever it needs."""

import errno
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import islice
from typing import Any, Literal, get_args

import corpora
import projection
import resolvers
from corpora import Document, document_from_json, document_to_json
from corpora.annotation import ready_to_write
from corpora.parallel import DocumentPair
from projection import Projection, ProjectionSettings, Source
from workflows.cache import digest
from workflows.intake import Entry, alignment_from_json, alignment_to_json, load_pair, with_ids_of, without_ids
from workflows.job import Job, Resource, keys
from workflows.linking import CHECKED_PAIRS, Linker
from workflows.report import document_confidence, tally_document
from workflows.worker import held_model, report_progress, scratch_folder

ModelStage = Literal["links", "source", "target"]
MODEL_STAGES: tuple[ModelStage, ...] = get_args(ModelStage)
MAX_DEATHS = 3
SUMMARY_VERSION = 1  # of what is stored beside a projected document


class SetAside(Exception):
    """A document that cannot be projected, and why."""


def stage_key(job: Job, stage: ModelStage, entry: Entry) -> str:
    if stage == "links":
        return digest(job.aligning_key, entry.both)
    if stage == "source":
        return digest(job.resolving_key(job.resolvers), entry.source)
    return digest(job.resolving_key(job.candidates), entry.target)


def stage_words(stage: str, entry: Entry) -> int:
    return entry.source_words if stage == "source" else entry.target_words


def held_resolver(models: tuple[Resource, ...], alone: bool = False) -> "resolvers.Resolver":
    return held_model(tuple(keys(*models)), lambda: resolvers.Resolver.load(*(each.path for each in models)), alone)


def model_result(job: Job, stage: ModelStage, entry: Entry) -> dict[str, Any]:
    """The stage's `value` for the document, and the `seconds` that it took."""
    key = stage_key(job, stage, entry)
    if result := job.cache.get(stage, key):
        return result
    # Loading comes first, since a model that does not load is not the document's fault.
    work = _stage_work(job, stage, *load_pair(job, entry))
    with _guarded(key, {"source": "resolving", "links": "aligning", "target": "proposing mentions"}[stage]):
        start = time.perf_counter()
        result = {"value": work(), "seconds": time.perf_counter() - start}
    job.cache.put(stage, key, result)
    report_progress(job.pair, stage, advance=stage_words(stage, entry))
    return result


def _stage_work(job: Job, stage: ModelStage, pair: DocumentPair, annotated: bool) -> Callable[[], Any]:
    if stage != "links":
        resolver = held_resolver(job.resolvers if stage == "source" else job.candidates)
        document, keep = (pair.source, annotated) if stage == "source" else (pair.target, False)
        return lambda: document_to_json(without_ids(resolver.analyse(document, job.scheme, keep_coreference=keep)))

    linker = _held_linker(job)
    linker.load_for(pair)
    return lambda: alignment_to_json(linker.link(pair))


def _held_linker(job: Job) -> Linker:
    sentence_encoder = job.sentence_encoder.name if job.sentence_encoder else None
    return held_model(
        job.aligning_key, lambda: Linker(job.settings.aligner, job.aligner_encoder.name, sentence_encoder)
    )


@contextmanager
def _guarded(key: str, activity: str) -> Iterator[None]:
    """Turns a failure on one document into SetAside. A mark on disk outlives a worker that the document kills."""
    if not (scratch := scratch_folder()):
        yield
        return
    starts, failure = (scratch / f"{digest(key, activity)}.{suffix}" for suffix in ("starts", "failure"))
    if failure.exists():
        raise SetAside(failure.read_text(encoding="utf-8"))
    if starts.exists() and starts.stat().st_size >= MAX_DEATHS:
        raise SetAside(f"{MAX_DEATHS} workers died while {activity}, probably for lack of memory")
    with starts.open("a") as marks:
        marks.write(".")
    try:
        yield
    except Exception as error:
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise
        first_line = str(error).strip().partition("\n")[0][:300]
        reason = f"{type(error).__name__} while {activity}: {first_line}"
        failure.write_text(reason, encoding="utf-8")
        raise SetAside(reason) from error
    finally:
        starts.unlink(missing_ok=True)


def annotate(job: Job, stage: ModelStage, entries: Iterable[Entry]) -> None:
    for entry in entries:
        with suppress(SetAside):
            model_result(job, stage, entry)


def check_translation(job: Job, entries: Iterable[Entry]) -> None:
    key = digest(job.aligning_key, job.pair, [entry.both for entry in islice(entries, CHECKED_PAIRS)])
    if not job.cache.has("check", key):
        pairs = (load_pair(job, entry)[0] for entry in entries)
        _held_linker(job).check_translation(pairs, (job.source_lang, job.target_lang))
        job.cache.put("check", key, "passed")


def projection_inputs(job: Job, entry: Entry) -> tuple[Source, Document, Document, dict[str, float]]:
    """The source with its links, the target, the target's analysis, and the seconds that each stage took."""
    pair, _ = load_pair(job, entry)
    results = {stage: model_result(job, stage, entry) for stage in MODEL_STAGES}
    source = with_ids_of(pair.source, document_from_json(results["source"]["value"]))
    target = with_ids_of(pair.target, document_from_json(results["target"]["value"]))
    seconds: dict[str, float] = {stage: result["seconds"] for stage, result in results.items()}
    return Source(source, alignment_from_json(results["links"]["value"])), pair.target, target, seconds


def count_pronouns(job: Job, entries: Iterable[Entry]) -> Counter[str]:
    counts = Counter[str]()
    for entry in entries:
        with suppress(SetAside):
            counts.update(_pronouns(job, entry))
    return counts


def _pronouns(job: Job, entry: Entry) -> dict[str, int]:
    key = digest(projection.VERSION, [stage_key(job, stage, entry) for stage in MODEL_STAGES])
    if (counts := job.cache.get("pronouns", key)) is None:
        source, _, target_analysis, _ = projection_inputs(job, entry)
        with _guarded(key, "counting pronouns"):
            counts = projection.count_pronouns(source, target_analysis)
        job.cache.put("pronouns", key, counts)
    return counts


def judge_language(method: str, dropped: Iterable[str] | None, counts: Iterable[Counter[str]]) -> dict[str, Any]:
    """The arguments that are `dropped`, unless the user has named them, the `rates` that show it, and `particles`."""
    total = Counter[str]()
    for part in counts:
        total.update(part)
    dropped = projection.dropped_arguments(total) if dropped is None else dropped
    particles = projection.find_particles(total) if method == "match" else ()
    return {"dropped": sorted(set(dropped)), "rates": projection.drop_rates(total), "particles": sorted(particles)}


def project_text(
    settings: ProjectionSettings,
    language: Mapping[str, Any],
    sources: Sequence[Source],
    target: Document,
    analysis: Document,
) -> Projection:
    analysis = projection.without_particles(analysis, language["particles"])
    settings = replace(settings, dropped=frozenset(language["dropped"]))
    return projection.project_document(sources, target, analysis, settings)


def projected(job: Job, entry: Entry, language: Mapping[str, Any]) -> dict[str, Any]:
    """The projected document, and its share of the run's summary."""
    key = digest(SUMMARY_VERSION, job.projecting_key, language["dropped"], language["particles"], entry.key)
    if result := job.cache.get("projection", key):
        return result
    source, target, target_analysis, seconds = projection_inputs(job, entry)
    with _guarded(entry.key, "projecting"):
        start = time.perf_counter()
        outcome = project_text(job.projection, language, [source], target, target_analysis)
        resolved = _resolved_source(load_pair(job, entry)[0].source, source.analysis)
        for document in (outcome.document, resolved):
            corpora.format_conllu([document])  # one that cannot be written must not stop the whole file
        result = {
            "document": document_to_json(outcome.document),
            "source": document_to_json(resolved),
            "has_entities": bool(outcome.document.entities),
            "tally": vars(tally_document(source.analysis, source.alignment, outcome)),
            "confidence": document_confidence(outcome),
            "source_statistics": corpora.corpus_statistics([resolved]).to_json(),
            "target_statistics": corpora.corpus_statistics([outcome.document]).to_json(),
            "seconds": seconds | {"projection": time.perf_counter() - start},
        }
    job.cache.put("projection", key, result)
    return result


def _resolved_source(original: Document, analysis: Document) -> Document:
    """The source's mentions on its own sentences, since the analysis's predicted syntax need not be a tree."""
    sentences = tuple(
        analysed if given.has_tree else replace(given, empty_nodes=analysed.empty_nodes)
        for given, analysed in zip(original.sentences, analysis.sentences, strict=True)
    )
    return ready_to_write(replace(projection.source_mentions(analysis), sentences=sentences))


def project(job: Job, language: dict[str, Any], entries: Iterable[Entry]) -> None:
    for entry in entries:
        with suppress(SetAside):
            projected(job, entry, language)
        report_progress(job.pair, "projection", advance=entry.target_words)
