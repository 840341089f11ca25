"""What `project score` prints. Scripts parse the official scorer's lines, so those stay the same to the byte."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import Any

from scoring import VERSION, Score, Scores, macro_average, macro_conll
from workflows.evaluation import Evaluation, Resampling, Uncertainty


def evaluation_lines(evaluation: Evaluation, with_signature: bool) -> Iterator[str]:
    """A block for each dataset, then one for their macro average. Each ends with its CoNLL score."""
    several = len(evaluation.results) > 1
    for result in evaluation.results:
        scores = result.scores
        if several:
            yield f"Dataset: {result.dataset.response} against {result.dataset.key}"
        yield from _heading(scores)
        yield from _metric_lines({metric: scores[metric] for metric in scores.metrics})
        if with_signature:
            yield f"Signature: {scores.signature}"
        yield from _conll_lines([scores], result.uncertainty, evaluation.resampling)
        if several:
            yield ""
    if several:
        yield f"Macro average of {len(evaluation.results)} datasets"
        yield from _metric_lines(macro_average(evaluation.scores))
        yield from _conll_lines(evaluation.scores, evaluation.macro_uncertainty, evaluation.resampling)


def _heading(scores: Scores) -> Iterator[str]:
    singletons = "singletons, " if scores.singletons else ""
    match = "partial-corefud" if scores.match == "partial" else scores.match
    yield (
        f"The scorer is evaluating coreferential mentions, {singletons}zeros (using {scores.zeros} match method) "
        f"using {match} match evaluation setting."
    )
    yield f"The following metrics will be evaluated: {', '.join(scores.metrics)}"
    yield ""


def _metric_lines(metrics: Mapping[str, Score]) -> Iterator[str]:
    for name, score in metrics.items():
        yield name
        yield f"Recall: {score.recall:.2f}  Precision: {score.precision:.2f}  F1: {score.f1:.2f}"


def _conll_lines(datasets: list[Scores], uncertainty: Uncertainty, resampling: Resampling) -> Iterator[str]:
    draws = f"{resampling.samples} samples, seed {resampling.seed}"
    if interval := uncertainty.interval:
        yield f"95% interval: {interval.low:.2f} to {interval.high:.2f} ({draws})"
    if comparison := uncertainty.comparison:
        yield (
            f"Gain over the baseline: {comparison.gain:+.2f}, 95% interval {comparison.low:+.2f} to "
            f"{comparison.high:+.2f}, p = {comparison.p_value:.3g} ({draws})"
        )
    if datasets[0].has_conll:
        yield f"CoNLL score: {macro_conll(datasets):.2f}"


def evaluation_json(evaluation: Evaluation) -> dict[str, Any]:
    """`conll` and `metrics` stand at the top either way: those of the only dataset, or the macro average."""
    datasets = [
        {
            **asdict(result.dataset),
            **result.scores.to_json(),
            **_uncertainty_json(result.uncertainty, evaluation.resampling),
        }
        for result in evaluation.results
    ]
    if len(datasets) == 1:
        return datasets[0]
    return {
        "version": VERSION,
        "conll": macro_conll(evaluation.scores) if evaluation.scores[0].has_conll else None,
        "metrics": {name: score._asdict() for name, score in macro_average(evaluation.scores).items()},
        **_uncertainty_json(evaluation.macro_uncertainty, evaluation.resampling),
        "datasets": datasets,
    }


def _uncertainty_json(uncertainty: Uncertainty, resampling: Resampling) -> dict[str, Any]:
    draws = {"samples": resampling.samples, "seed": resampling.seed}
    return {name: values | draws for name, values in asdict(uncertainty).items() if values}
