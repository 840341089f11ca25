"""The results of `run` and `transfer`, as plain text."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

MAX_LISTED = 10
FINDINGS = {"better": "better", "worse": "worse", "unclear": "not significant", "untested": "too few documents"}


def describe_projection(summary: Mapping[str, Any]) -> str:
    """The fates of the source mentions, the masked sentences, the dropped arguments and the particles."""
    fates = summary["fates"]
    total = sum(sum(counts.values()) for counts in fates.values())
    rows = [
        (f"  {fate}", f"{count:,}", f"{count / total:.1%}")
        for counts in fates.values()
        for fate, count in sorted(counts.items(), key=lambda item: -item[1])
    ]
    lines = [_table([("Source mentions", f"{total:,}", ""), *rows])]
    if masked := summary["masked_sentences"]:
        lines.append("Masked sentences: " + ", ".join(f"{count:,} {reason}" for reason, count in masked.items()))
    if rates := summary["drop_rates"]:
        shares = ", ".join(f"{argument} {rate:.0%}" for argument, rate in rates.items())
        lines.append(f"Pronouns without a counterpart: {shares}")
    lines.append(f"Projected as zeros: {', '.join(summary['dropped']) or 'none'} (--dropped overrides this)")
    if particles := summary["particles"]:
        lines.append(f"Taken for particles, not mentions: {', '.join(particles)}")
    return "\n".join(lines)


def describe_run(scores: Mapping[str, Any], folder: Path) -> str:
    counts = scores["documents"]
    held_out = f" ({counts['dev'] + counts['held-out']:,} held out from training)" if counts["dev"] else ""
    heading = [f"{scores['pair']}: {sum(counts.values()):,} documents projected{held_out}"]
    heading += [f"  {each['document']} was {each['reason']}" for each in _listed(scores["left_out"])]
    if (unlisted := len(scores["left_out"]) - MAX_LISTED) > 0:
        heading.append(f"  and {unlisted:,} more, which scores.json lists")
    paths = [f"  {folder / name}" for name in ("projected.conllu", "model", "scores.json", "report.html", "run.toml")]
    return "\n\n".join(
        [
            "\n".join(heading),
            describe_projection(scores),
            "\n".join([_score_table(scores), *scores["notes"]]),
            "\n".join(["Written:", *paths]),
        ]
    )


def _listed(left_out: Sequence[Mapping[str, str]]) -> list[Mapping[str, str]]:
    """Failures come first, since they may need mending."""
    return sorted(left_out, key=lambda each: not each["reason"].startswith("set aside"))[:MAX_LISTED]


def _score_table(scores: Mapping[str, Any]) -> str:
    rows = [("CoNLL F1 [95% interval]", "match", "zero-shot", "projected", "gain", "p", "")]
    several_seeds = len({gold["seed"] for gold in scores["gold"]}) > 1
    for gold in scores["gold"]:
        rows.append(_score_row(f"{gold['name']}, seed {gold['seed']}" if several_seeds else gold["name"], gold))
        if gold["has_zeros"]:
            before, after = (gold[side]["metrics"]["zero"]["f1"] for side in ("zero_shot", "projected"))
            rows.append(_score_row("  without zeros", gold["without_zeros"]))
            rows.append(("  zeros alone (F1)", "", f"{before:.1f}", f"{after:.1f}", f"{after - before:+.1f}", "", ""))
    if scores["gold"]:
        return _table(rows)
    if not (agreement := scores["agreement"]):
        return "There are no scores without --gold."
    return (
        f"There is no verdict without --gold. As a proxy, agreement with {agreement['documents']} held-out projected "
        f"documents is {agreement['zero_shot']:.1f} zero-shot and {agreement['projected']:.1f} projected (CoNLL F1)."
    )


def _score_row(name: str, result: Mapping[str, Any]) -> tuple[str, str, str, str, str, str, str]:
    before, after = (
        "{:.1f} [{:.1f}, {:.1f}]".format(result[side]["conll"], *result[side]["interval"])
        for side in ("zero_shot", "projected")
    )
    comparison = result["comparison"]
    gain = "{gain:+.1f} [{low:+.1f}, {high:+.1f}]".format(**comparison)
    p_value = "" if comparison["finding"] == "untested" else f"{comparison['p_value']:.3f}"
    return name, result["match"], before, after, gain, p_value, FINDINGS[comparison["finding"]]


def _table(rows: Sequence[Sequence[str]]) -> str:
    """The first column is set left, the others right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    cells = ([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])] for row in rows)
    return "\n".join("  ".join(row).rstrip() for row in cells)
