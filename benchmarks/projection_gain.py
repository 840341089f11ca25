"""Measures what projection gains: the projected labels themselves, and resolvers trained on them.

Usage: python benchmarks/projection_gain.py DATA_FOLDER WORK_FOLDER [PART ...] [--report] [--set NAME=VALUE ...]

Everything is cached in the work folder, so the same command carries on, and --report only adds predictions.
--set changes a setting of the runs, for an ablation.
"""

import argparse
from pathlib import Path
from statistics import mean, median
from typing import Any, NamedTuple
from urllib.parse import quote

from gold_sets import gold_set

import workflows
from corpora import Document, read_documents, without_coreference, write_conllu
from corpora.annotation import CONFIDENCE_ATTRIBUTE, certainty
from resolvers import BUNDLED, Resolver, fetch_model, read_config
from resolvers.folder import WEIGHTS_FILE
from scoring import Scores, paired_bootstrap, score
from workflows.cache import Cache
from workflows.judging import without_zeros
from workflows.settings import parse_assignments


class Experiment(NamedTuple):
    pair: str
    corpus: str
    documents: int
    dev: tuple[str, ...]
    report: tuple[str, ...]
    annotation: str | None = None


PARCORFULL = "de_parcorfull/train+dev+test"
EXPERIMENTS = {
    "de": Experiment(
        "en-de", "news-commentary", 150, ("de_potsdamcc/train", PARCORFULL), ("de_potsdamcc/dev+test", "de_corbon")
    ),
    "es": Experiment("en-es", "wmt-newstest", 400, ("es_ancora/dev",), ("es_ancora/test",)),
    "hu": Experiment("en-hu", "wmt-newstest", 400, ("hu_korkor/train",), ("hu_korkor/dev+test",)),
    "ru": Experiment("en-ru", "news-commentary", 200, (), ("ru_corefpro/test", "ru_corbon")),
    "berkeley": Experiment("en-de", "news-commentary", 150, (), ("de_corbon",), "en-de.first200.berkeley.conll.xz"),
}


def gold_file(data: Path, name: str, work: Path) -> Path:
    if (folder := data / "gold" / name).is_dir():
        return folder
    path = work / "gold" / f"{name.replace('/', '-')}.conllu"
    if not path.exists():
        write_conllu(gold_set(data, name), path)
    return path


def gain(baseline: Scores, system: Scores) -> str:
    return "{0.gain:+.1f} ({0.low:+.1f} to {0.high:+.1f})".format(paired_bootstrap(baseline, system))


def zero_shot(gold: Path, scheme: str, work: Path) -> Path:
    """The bundled resolver's answer under this scheme. Those under its other schemes are made in the same pass."""
    bundled = fetch_model(BUNDLED)
    weights = Cache(work / "cache", work / "cache").fingerprint([bundled / WEIGHTS_FILE])
    paths = {name: work / "zero-shot" / weights / f"{gold.stem}.{name}.conllu" for name in read_config(bundled).schemes}
    if not paths[scheme].exists():
        resolver = Resolver.load(bundled)
        answers = [resolver.resolve_by_scheme(without_coreference(each), paths) for each in read_documents(gold)]
        for name, path in paths.items():
            write_conllu((answer[name] for answer in answers), path)
    return paths[scheme]


def best_scheme(gold_sets: list[Path], work: Path) -> str:
    means = {
        scheme: mean(score(read_documents(g), read_documents(zero_shot(g, scheme, work))).conll for g in gold_sets)
        for scheme in read_config(fetch_model(BUNDLED)).schemes
    }
    print("Zero-shot by scheme:", ", ".join(f"{scheme} {conll:.1f}" for scheme, conll in means.items()))
    return max(means, key=means.__getitem__)


def print_rows(label: str, gold: Path, answers: list[Path]) -> None:
    """The first answer is the baseline, and the last is the projected resolver's."""

    def cells(scores: list[Scores]) -> str:
        return " | ".join([*(f"{each.conll:.1f}" for each in scores), *(gain(s, scores[-1]) for s in scores[:-1])])

    key, responses = list(read_documents(gold)), [list(read_documents(answer)) for answer in answers]
    scores = [score(key, response) for response in responses]
    has_zeros = any(part.in_key for part in scores[-1].totals("zero"))
    zeros = f"{scores[-1]['zero'].f1:.1f}" if has_zeros else ""
    print(f"| {label}, {scores[-1].match} match | {cells(scores)} | {zeros} |", flush=True)
    if has_zeros:
        overt = [score(without_zeros(key), without_zeros(response)) for response in responses]
        print(f"| {label}, zeros left out | {cells(overt)} | |", flush=True)


def resolvers(name: str, arguments: argparse.Namespace) -> None:
    """For each gold set: zero-shot under its best scheme, the control, the projected resolver, and its gains."""
    experiment, data, work = EXPERIMENTS[name], arguments.data, arguments.work
    sets = experiment.dev + (experiment.report if arguments.report else ())
    gold = {each: gold_file(data, each, work) for each in sets}
    corpus = data / "parallel" / experiment.corpus

    def run(*changes: str) -> workflows.RunResult:
        assignments = [*arguments.set, *changes]
        [result] = workflows.run(
            experiment.pair,
            corpus=corpus / experiment.pair,
            source_annotation=experiment.annotation and corpus / experiment.annotation,
            max_docs=experiment.documents,
            gold=list(gold.values()),
            out=work / quote(",".join([name, *assignments]), safe=",="),
            cache=work / "cache",
            **parse_assignments(assignments),
        )
        return result

    projected = run()
    runs = [projected] if experiment.annotation or arguments.no_control else [run("projection.method=self"), projected]
    fields = ("documents", "drop_rates", "dropped", "particles")
    print(f"{name}:", {field: projected.scores[field] for field in fields})
    # Without a dev set, the baseline has the advantage of choosing on the report sets.
    scheme = best_scheme([gold[each] for each in experiment.dev or sets], work)
    for (label, path), record in zip(gold.items(), projected.scores["gold"], strict=True):
        answers = [each.folder / "predictions" / f"{record['name']}.projected.conllu" for each in runs]
        print_rows(label, path, [zero_shot(path, scheme, work), *answers])


def transferred(sources: list[Path], target: Path, out: Path, **settings: Any) -> list[Document]:
    workflows.transfer_files(sources, target, out, "de", quiet=True, **settings)
    return list(read_documents(out))


def compare(label: str, key: list[Document], baseline: list[Document], system: list[Document]) -> None:
    first, second = score(key, baseline), score(key, system)
    print(f"{label}: {first.conll:.1f} against {second.conll:.1f}, {gain(first, second)}")


def labels(arguments: argparse.Namespace) -> None:
    """Gold English projected onto German, scored against the German gold."""
    data, work = arguments.data, arguments.work
    source, target = (gold_file(data, PARCORFULL.replace("de_", f"{lang}_"), work) for lang in ("en", "de"))
    key = list(read_documents(target))
    plain, matched = (
        transferred([source], target, work / f"parcorfull-{method}.conllu", projection={"method": method})
        for method in ("links", "match")
    )
    compare("ParCorFull, plain projection against ours", key, plain, matched)
    judged = []
    for gold, document in zip(key, matched, strict=True):
        heads = {(mention.sentence, mention.head) for entity in gold.entities for mention in entity.mentions}
        chains = (entity.mentions for entity in document.entities if len(entity.mentions) > 1)
        judged += [(certainty(m, CONFIDENCE_ATTRIBUTE), (m.sentence, m.head) in heads) for ms in chains for m in ms]
    middle = median(confidence for confidence, _ in judged)
    for half, is_upper in (("more", True), ("less", False)):
        right = [is_right for confidence, is_right in judged if (confidence >= middle) == is_upper]
        print(f"Precision of the {half} confident half ({len(right)} mentions): {sum(right) / len(right):.1%}")


def two_sources(arguments: argparse.Namespace) -> None:
    """Gold English, and gold English with gold Russian, onto the German texts that all three languages have."""
    shared = {document.id for document in gold_set(arguments.data, "ru_corefpro/test")}
    english, russian, german = (arguments.work / "gold" / f"corefpro-{lang}.conllu" for lang in ("en", "ru", "de"))
    for path, lang in ((english, "en"), (russian, "ru"), (german, "de")):
        write_conllu((d for d in gold_set(arguments.data, f"{lang}_corefpro/test") if d.id in shared), path)
    one = transferred([english], german, arguments.work / "corefpro-one.conllu")
    two = transferred([english, russian], german, arguments.work / "corefpro-two.conllu", source_langs=["en", "ru"])
    compare("corefpro, one source against two", list(read_documents(german)), one, two)


def main() -> None:
    parts = ["labels", *EXPERIMENTS, "sources"]
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder that holds gold/ and parallel/")
    parser.add_argument("work", type=Path, help="a folder for the runs and their cache")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(parts)}; by default all")
    parser.add_argument("--report", action="store_true", help="also score the report sets; never tune on them")
    parser.add_argument("--no-control", action="store_true", help="leave out the self-trained control")
    parser.add_argument("--set", action="append", default=[], metavar="NAME=VALUE", help="as for project run")
    arguments = parser.parse_args()
    for name in arguments.parts or parts:
        if name == "labels":
            labels(arguments)
        elif name == "sources" and arguments.report:
            two_sources(arguments)
        elif name != "sources" and (arguments.report or EXPERIMENTS[name].dev):
            resolvers(name, arguments)


if __name__ == "__main__":
    main()
