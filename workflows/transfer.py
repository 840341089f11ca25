"""The projection step alone, in one process: annotated sources and their translation in, CorefUD out."""

import json
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import zip_longest
from pathlib import Path
from typing import IO, Any

from rich.console import Console
from rich.progress import track

import align
import resolvers
from corpora import (
    Alignment,
    Document,
    InputError,
    document_files,
    document_from_json,
    document_to_json,
    read_documents,
    sentence_text,
    without_coreference,
    write_conllu,
)
from corpora.parallel import DocumentPair, read_pair
from corpora.reading import is_plain_text
from projection import Source, count_pronouns
from workflows.intake import alignment_from_json, alignment_to_json
from workflows.linking import Linker
from workflows.outputs import describe_fates
from workflows.preparing import projection_settings
from workflows.progress import notifier
from workflows.report import Tally, tally_document
from workflows.settings import Settings, load_settings
from workflows.stages import judge_language, project_text

SETTINGS = (
    *("resolver", "candidates", "scheme", "aligner", "aligner_encoder", "sentence_encoder"),
    *("align_sentences", "parse", "check_translation", "dropped", "projection"),
)


@dataclass(frozen=True)
class TransferResult:
    """The fields of the same names in a run's scores.json."""

    documents: int
    fates: dict[str, dict[str, int]]
    masked_sentences: dict[str, int]
    drop_rates: dict[str, float]
    dropped: list[str]
    particles: list[str]


@dataclass(frozen=True)
class _Side:
    """One source, opposite the target."""

    path: Path
    weight: float
    languages: tuple[str, str]
    read: Callable[[], Iterator[DocumentPair]]
    links: list[Alignment] | None


def transfer_files(
    sources: Sequence[str | Path],
    target: str | Path,
    out: str | Path,
    lang: str,
    *,
    links: Sequence[str | Path] = (),
    weights: Sequence[float] = (),
    source_langs: Sequence[str] = (),
    quiet: bool = False,
    **settings: Any,
) -> TransferResult:
    """Does what `project transfer` does. Further keywords are settings of a run, such as `dropped`."""
    chosen = load_settings(None, settings)
    if unused := [name for name in chosen.model_fields_set if name not in SETTINGS]:
        raise InputError(f"The setting {unused[0]} has no part in a transfer. These have: {', '.join(SETTINGS)}.")
    method = projection_settings(chosen)
    _check_arguments(sources, target, Path(out), links, weights, source_langs)
    notify = cache(notifier(quiet))  # the files are read more than once
    sides = [
        _side(Path(source), Path(target), source_lang, lang, weight or 1.0, links_path, chosen, notify)
        for source, source_lang, weight, links_path in zip_longest(sources, source_langs, weights, links)
    ]
    documents = sum(1 for _ in _in_step(sides))

    with tempfile.TemporaryFile("w+", encoding="utf-8") as spool:
        console = Console(stderr=True)
        counts = _analyse(sides, chosen, spool)
        shown = track(counts, "transfer", documents, console=console, disable=quiet or not console.is_terminal)
        language = judge_language(method.method, chosen.dropped, shown)
        tally = Tally()

        def projected() -> Iterator[Document]:
            nonlocal tally
            for inputs, text, analysis in _spooled(spool, sides):
                projection = project_text(method, language, inputs, text, analysis)
                tally += tally_document(inputs[0].analysis, inputs[0].alignment, projection)
                yield projection.document

        write_conllu(projected(), out)
    return TransferResult(documents, **describe_fates(tally), drop_rates=language.pop("rates"), **language)


def _check_arguments(
    sources: Sequence[str | Path],
    target: str | Path,
    out: Path,
    links: Sequence[str | Path],
    weights: Sequence[float],
    source_langs: Sequence[str],
) -> None:
    for flag, values in (("--links", links), ("--weight", weights), ("--source-lang", source_langs)):
        if values and len(values) != len(sources):
            raise InputError(f"{len(sources)} source(s) have {len(values)} of {flag}. Give one for each, in order.")
    if not all(0 < weight < float("inf") for weight in weights):
        raise InputError("A --weight must be a number greater than 0.")
    if out.is_dir():
        raise InputError(f"{out} is a folder. Give -o a file to write.")
    if out.resolve() in {file.resolve() for path in (*sources, target, *links) for file in document_files(path)}:
        raise InputError(f"{out} is one of the inputs, and would be overwritten. Give -o another file.")


def _side(
    source: Path,
    target: Path,
    source_lang: str | None,
    lang: str,
    weight: float,
    links: str | Path | None,
    settings: Settings,
    notify: Callable[[str], None],
) -> _Side:
    if not any(document.entities for document in read_documents(source)):
        raise InputError(f"{source} holds no coreference. Annotate it first, as with `project resolve`.")
    # A source of unknown language is not taken for English opposite an English target.
    languages = (source_lang or ("und" if lang == "en" else "en"), lang)

    def read() -> Iterator[DocumentPair]:
        by_line = not settings.align_sentences
        return read_pair(source, target, *languages, by_line=by_line, parse=settings.parse, notify=notify)

    if links and is_plain_text(target):
        _refuse_untokenised(target, read())
    return _Side(source, weight, languages, read, _given_links(Path(links), read()) if links else None)


def _refuse_untokenised(target: Path, pairs: Iterator[DocumentPair]) -> None:
    """Other aligners count words between spaces."""
    for sentence in (sentence for pair in pairs for sentence in pair.target.sentences):
        if sentence.forms != (text := sentence_text(sentence)).split():
            raise InputError(
                f"{target} is not tokenised, as in {text[:60]!r}, so the indices of --links would point at other "
                "words. Give the tokenised text that was aligned, or CoNLL-U."
            )


def _given_links(path: Path, pairs: Iterator[DocumentPair]) -> list[Alignment]:
    alignments, sizes = [], []
    for pair in pairs:
        if pair.sentence_pairs is None:
            raise InputError(
                f"The sentences of {pair.target.id} are not in step with its source, so the lines of {path} cannot "
                "be matched to them. Give the sides line by line, or leave out --links."
            )
        alignments.append(pair.sentence_pairs)
        words = (align.pair_words(pair.source, pair.target, each) for each in pair.sentence_pairs)
        sizes.append([(len(source), len(target)) for source, target in words])
    return [
        tuple(replace(pair, links=found) for pair, found in zip(alignment, links, strict=True))
        for alignment, links in zip(alignments, align.read_document_links(path, sizes), strict=True)
    ]


def _in_step(sides: Sequence[_Side]) -> Iterator[tuple[DocumentPair, ...]]:
    """Each target document, paired with each of its sources."""
    for number, pairs in enumerate(zip_longest(*(side.read() for side in sides)), 1):
        texts = [pair and [sentence.forms for sentence in pair.target.sentences] for pair in pairs]
        for side, text in zip(sides, texts, strict=True):
            if text != texts[0]:
                raise InputError(
                    f"{sides[0].path} and {side.path} divide the target differently, from document {number} on. "
                    "Give all sources the same documents, in the same order."
                )
        yield pairs


def _analyse(sides: Sequence[_Side], settings: Settings, spool: IO[str]) -> Iterator[Counter[str]]:
    """Runs the models, writes their results to the spool, and yields each document's counts of pronouns."""
    resolver = resolvers.Resolver.load(*settings.resolver)
    proposer = resolvers.Resolver.load(settings.candidates) if settings.candidates else resolver
    scheme = resolver.config.scheme_named(settings.scheme)
    linker = Linker(settings.aligner, settings.aligner_encoder, settings.sentence_encoder)
    for side in sides:
        if settings.check_translation and side.links is None:
            linker.check_translation(side.read(), side.languages)
    for number, pairs in enumerate(_in_step(sides)):
        target = without_coreference(pairs[0].target)
        analysis = proposer.analyse(target, scheme)
        sources = [
            Source(
                resolver.analyse(pair.source, scheme, keep_coreference=True),
                linker.link(pair) if side.links is None else side.links[number],
            )
            for side, pair in zip(sides, pairs, strict=True)
        ]
        stored = [(document_to_json(source.analysis), alignment_to_json(source.alignment)) for source in sources]
        print(json.dumps([stored, document_to_json(target), document_to_json(analysis)]), file=spool)
        yield sum((count_pronouns(source, analysis) for source in sources), Counter[str]())


def _spooled(spool: IO[str], sides: Sequence[_Side]) -> Iterator[tuple[list[Source], Document, Document]]:
    spool.seek(0)
    for stored, target, analysis in map(json.loads, spool):
        sources = [
            Source(document_from_json(source), alignment_from_json(alignment), side.weight)
            for side, (source, alignment) in zip(sides, stored, strict=True)
        ]
        yield sources, document_from_json(target), document_from_json(analysis)
