"""What a finished run leaves: the corpus, the models, the predictions, the scores and the report."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from corpora import Statistics
from projection import source_mentions
from resolvers import read_config
from workflows.assembly import ProjectedCorpus
from workflows.cache import FORMAT_VERSION, files_under
from workflows.intake import Entry
from workflows.job import Job, Resource
from workflows.judging import Baseline, scheme_advice, score_agreement, score_baseline, score_gold
from workflows.plan import Plan
from workflows.predicting import prediction_file, prediction_folder
from workflows.progress import label
from workflows.report import (
    Agreement,
    GoldResult,
    LeftOut,
    Model,
    RunSummary,
    Sample,
    Stage,
    Tally,
    Training,
    write_report,
)
from workflows.stages import project_text, projection_inputs
from workflows.training import LOG_FILE, trained_model, training_stage

SAMPLE_NOTE = (
    "The bundled sample is tiny, model-written and model-labelled, so its scores only show the mechanics. "
    "Give --corpus and --gold for real ones."
)
ENCODER_LICENCES = {
    "sentence-transformers/LaBSE": "Apache-2.0",
    "google-bert/bert-base-multilingual-cased": "Apache-2.0",
    "FacebookAI/xlm-roberta-base": "MIT",
}


def write_outputs(plan: Plan, scratch: Path) -> dict[str, Path]:
    """Every output, by its name in the run folder. Those that the cache does not hold are written to `scratch`."""
    job = plan.job
    corpus = ProjectedCorpus(job.cache.folder("corpus", plan.corpus_key))
    models = [trained_model(job, corpus, settings) for settings in job.trainings]
    baselines = [score_baseline(job, gold) for gold in job.gold]
    results = [[score_gold(job, model, baseline) for baseline in baselines] for model in models]
    agreement = score_agreement(job, models[0], *corpus.held_out) if corpus.held_out else None
    timings = _timings(plan, corpus, models)
    summary = _run_summary(plan, corpus, models[0], [result for result, _ in results[0]], baselines, agreement, timings)

    records = [
        {"seed": settings.seed, **record}
        for settings, of_seed in zip(job.trainings, results, strict=True)
        for _, record in of_seed
    ]
    scores = {
        "format": FORMAT_VERSION,
        "pair": job.pair,
        "gold": records,
        "agreement": agreement and asdict(agreement),
        "documents": corpus.summary()["documents"],
        "left_out": [asdict(each) for each in summary.left_out],
        **describe_fates(summary.tally),
        "drop_rates": summary.drop_rates,
        "dropped": sorted(summary.dropped_arguments),
        "particles": corpus.summary()["particles"],
        "notes": summary.notes,
    }
    texts = {
        "scores.json": json.dumps(scores, indent=2, ensure_ascii=False) + "\n",
        "timings.json": json.dumps({"format": FORMAT_VERSION, "stages": timings}, indent=2) + "\n",
        "run.toml": job.settings.to_toml(),
    }
    for name, text in texts.items():
        (scratch / name).write_text(text, encoding="utf-8")
    write_report(summary, scratch / "report.html")
    written = {name: scratch / name for name in (*texts, "report.html")}
    corpora = {"projected.conllu": corpus.conllu, "source.conllu": corpus.source}
    return corpora | _model_files(job, models, baselines) | written


def describe_fates(tally: Tally) -> dict[str, Any]:
    """The numbers of source mentions that were `kept` and `lost`, by fate, and of masked sentences, by reason."""
    counts: dict[str, dict[str, int]] = {"kept": {}, "lost": {}}
    for name, fates in counts.items():
        for fate_and_kind, count in sorted(getattr(tally, name).items()):
            fate = fate_and_kind.rpartition("/")[0]
            fates[fate] = fates.get(fate, 0) + count
    return {"fates": counts, "masked_sentences": dict(sorted(tally.masked.items()))}


def _model_files(job: Job, models: list[Resource], baselines: list[Baseline]) -> dict[str, Path]:
    files = {
        f"predictions/{gold.name}.zero-shot.conllu": prediction_file(job, None, gold.path, scheme)
        for gold, scheme, _ in baselines
    }
    for model in models:
        suffix = "" if model is models[0] else f"-{model.name}"
        files |= {f"model{suffix}/{path.relative_to(model.path).as_posix()}": path for path in files_under(model.path)}
        files |= {
            f"predictions/{gold.name}.projected{suffix}.conllu": prediction_file(job, model, gold.path, job.scheme)
            for gold in job.gold
        }
    return files


def _log(folder: Path) -> dict[str, Any]:
    return json.loads((folder / LOG_FILE).read_bytes())


def _timings(plan: Plan, corpus: ProjectedCorpus, models: list[Resource]) -> dict[str, dict[str, float]]:
    """Each stage's words, and the seconds that it first took, summed over the workers."""
    job, summary = plan.job, corpus.summary()
    words = {side: summary[f"{side}_statistics"]["words"] for side in ("source", "target")}
    timings = {
        stage: {"seconds": seconds, "words": words.get(stage, words["target"])}
        for stage, seconds in summary["seconds"].items()
    }
    for settings, model in zip(job.trainings, models, strict=True):
        log = _log(model.path.parent)
        timings[training_stage(job, settings)] = {"seconds": log["wall_seconds"], "words": log["words"]}
    texts = [*(gold.path for gold in job.gold), *corpus.held_out]
    timings["scoring"] = {
        "seconds": sum(_log(prediction_folder(job, m, text))["seconds"] for m in (None, *models) for text in texts),
        "words": (1 + len(models)) * (sum(plan.intake.gold_words) + summary["words"]["held-out"]),
    }
    return timings


def _run_summary(
    plan: Plan,
    corpus: ProjectedCorpus,
    model: Resource,
    gold: list[GoldResult],
    baselines: list[Baseline],
    agreement: Agreement | None,
    timings: dict[str, dict[str, float]],
) -> RunSummary:
    job, summary, log = plan.job, corpus.summary(), _log(model.path.parent)
    notes = [SAMPLE_NOTE] * (job.settings.corpus is None) + plan.intake.notes
    notes += [f"{result.name}: {note}" for result in gold for note in result.projected.notes]
    notes += [note for baseline in baselines for note in scheme_advice(job, baseline)]
    return RunSummary(
        source_lang=job.source_lang,
        target_lang=job.target_lang,
        corpus=job.corpus.name,
        tally=Tally.from_json(summary["tally"]),
        source_statistics=Statistics.from_json(summary["source_statistics"]),
        target_statistics=Statistics.from_json(summary["target_statistics"]),
        samples=[_sample(job, Entry(*entry), summary) for entry in summary["samples"]],
        gold=gold,
        agreement=agreement,
        training=Training(log["losses"], log["dev_scores"], log["best_step"]),
        drop_rates=summary["rates"],
        dropped_arguments=frozenset(summary["dropped"]),
        stages=[Stage(label(stage).capitalize(), timing["seconds"]) for stage, timing in timings.items()],
        left_out=[LeftOut(*each) for each in (*plan.intake.left_out, *summary["set_aside"])],
        models=_models_used(job),
        notes=notes,
    )


def _sample(job: Job, entry: Entry, language: dict[str, Any]) -> Sample:
    source, target, target_analysis, _ = projection_inputs(job, entry)
    projection = project_text(job.projection, language, [source], target, target_analysis)
    return Sample(source_mentions(source.analysis), source.alignment, projection)


def _models_used(job: Job) -> list[Model]:
    resolvers = [("Resolver", each) for each in job.resolvers]
    resolvers += [("Target candidates", each) for each in job.candidates if each not in job.resolvers]
    encoders = [("Encoder", name) for name in dict.fromkeys(read_config(each.path).encoder for _, each in resolvers)]
    encoders += [("Word aligner", job.aligner_encoder.name)]
    encoders += [("Sentence aligner", job.sentence_encoder.name)] if job.sentence_encoder else []
    return [
        *(Model(role, each.name, read_config(each.path).licence) for role, each in resolvers),
        *(Model(role, name, ENCODER_LICENCES.get(name, "see its model card")) for role, name in encoders),
    ]
