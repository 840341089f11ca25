"""From settings to jobs. Every input is found and every model fetched here, before any long work starts."""

import os
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import align
from corpora import InputError, sample_corpus
from corpora.files import plain_name
from corpora.parallel import corpus_files, fetch_corpus, parse_language_pair
from encoders import fetch_encoder
from projection import ProjectionSettings
from resolvers import FINE_TUNING, INHERITED, TrainingSettings, fetch_model, fine_tuning, read_config
from resolvers.folder import CONFIG_FILE, WEIGHTS_FILE
from workflows.cache import Cache, digest
from workflows.job import Job, Resource
from workflows.settings import Settings, override_table, table_values

STEP_BUDGET = 4000  # so that a huge corpus does not mean days of training
INIT_SHARE = 0.4  # projected labels lack the hard cases that the source resolver learnt from gold
SAMPLE = "sample"
# Other programs add files to the hub's cache, which must not make an encoder look new.
ENCODER_FILES = ("config.json", "tokenizer*.json", "**/*.safetensors")


def prepare_jobs(settings: Settings, dry_run: bool, notify: Callable[[str], None]) -> list[Job]:
    if not settings.pairs:
        raise InputError("No language pair is given. Name one, as in: project run en-de")
    languages = list(dict.fromkeys(map(parse_language_pair, settings.pairs)))
    several_targets = len({target for _, target in languages}) > 1
    for path in settings.gold:
        if several_targets and "{pair}" not in path and "{lang}" not in path:
            raise InputError(f"--gold {path} would serve several languages. Put {{lang}} or {{pair}} in the path.")
    return [_prepare_job(settings, source, target, dry_run, notify) for source, target in languages]


def projection_settings(settings: Settings) -> ProjectionSettings:
    if "dropped" in settings.projection:
        raise InputError("The setting dropped belongs at the top, outside [projection].")
    return override_table(ProjectionSettings(), "projection", settings.projection)


def _training_settings(settings: Settings, recipe: TrainingSettings) -> tuple[TrainingSettings, ...]:
    if inherited := [name for name in INHERITED if name in settings.training]:
        raise InputError(
            f"The setting training.{inherited[0]} comes with the resolver that training starts from. "
            "Make a resolver with `project train`, and give it as --resolver."
        )
    defaults = replace(recipe, steps=STEP_BUDGET, init_share=INIT_SHARE)
    training = override_table(defaults, "training", settings.training)
    return tuple(replace(training, seed=seed) for seed in dict.fromkeys(settings.seeds or [training.seed]))


def _prepare_job(
    settings: Settings, source_lang: str, target_lang: str, dry_run: bool, notify: Callable[[str], None]
) -> Job:
    pair = f"{source_lang}-{target_lang}"
    projection = projection_settings(settings)
    _training_settings(settings, FINE_TUNING)  # a mistake in them shows before any download
    out = settings.out.expanduser().resolve()
    elsewhere = settings.cache and settings.cache.expanduser().resolve()
    cache = Cache(elsewhere or out / pair / "cache", elsewhere or out / "cache", read_only=dry_run)

    def filled(text: str) -> str:
        return os.path.expanduser(text.replace("{pair}", pair).replace("{lang}", target_lang))  # noqa: PTH111

    def annotated(path: str | Path, flag: str) -> Resource:
        path = Path(filled(str(path))).absolute()
        if not path.exists():
            raise InputError(f"{path}: no such file or folder. Check the path given as {flag}.")
        return Resource(plain_name(path).stem, path, cache.fingerprint([path]))

    gold = [annotated(path, "--gold") for path in settings.gold]
    mix = tuple(annotated(path, "mix") for path in settings.mix)
    annotation = annotated(settings.source_annotation, "--source-annotation") if settings.source_annotation else None
    corpus_name = filled(settings.corpus) if settings.corpus else SAMPLE
    corpus, own_gold = (
        fetch_corpus(corpus_name, source_lang, target_lang, notify=notify) if settings.corpus else _sample(pair)
    )
    corpus_key = cache.fingerprint(corpus_files(corpus, source_lang, target_lang))
    is_local = settings.corpus and Path(corpus) == Path(corpus_name)
    gold = gold or [annotated(path, "--gold") for path in own_gold]

    resolvers = tuple(_resolver(filled(name), cache) for name in settings.resolver)
    candidates = (_resolver(filled(settings.candidates), cache),) if settings.candidates else resolvers
    config = read_config(resolvers[0].path)
    trainings = _training_settings(settings, fine_tuning(config))
    scheme = config.scheme_named(settings.scheme)
    for model in (*resolvers, *candidates):
        read_config(model.path).scheme_named(scheme)
    aligner_encoder = encoder_resource(str(align.aligner_encoder(settings.aligner, settings.aligner_encoder)), cache)
    sentence_encoder = settings.sentence_encoder or align.SENTENCE_ENCODER
    if mix and not settings.mix_scheme:
        raise InputError(f"mix needs mix_scheme, the scheme that its files follow: {', '.join(config.schemes)}.")

    resolved = {
        "pairs": (pair,),
        "corpus": str(Path(corpus).absolute()) if is_local else settings.corpus and corpus_name,
        "gold": tuple(str(each.path) for each in gold) if settings.gold else (),
        "source_annotation": annotation and str(annotation.path),
        "out": out,
        "cache": elsewhere,
        "resolver": tuple(model.name for model in resolvers),
        "scheme": scheme,
        "candidates": settings.candidates and candidates[0].name,
        "aligner_encoder": aligner_encoder.name,
        "sentence_encoder": _model_name(sentence_encoder),
        "mix": tuple(str(each.path) for each in mix),
        "projection": table_values(projection, "dropped"),
        "training": table_values(trainings[0], *INHERITED),
    }
    return Job(
        pair=pair,
        source_lang=source_lang,
        target_lang=target_lang,
        settings=settings.model_copy(update=resolved),
        cache=cache,
        corpus=Resource(corpus_name, Path(corpus).absolute(), corpus_key),
        source_annotation=annotation,
        gold=_named_apart(gold),
        mix=mix,
        resolvers=resolvers,
        candidates=candidates,
        aligner_encoder=aligner_encoder,
        sentence_encoder=encoder_resource(sentence_encoder, cache) if settings.align_sentences else None,
        scheme=scheme,
        zero_shot_schemes=tuple(dict.fromkeys([scheme, *_shared_schemes(resolvers)])),
        mix_scheme=settings.mix_scheme or scheme,
        projection=projection,
        trainings=trainings,
    )


def _shared_schemes(models: tuple[Resource, ...]) -> list[str]:
    first, *others = (read_config(model.path).schemes for model in models)
    return [scheme for scheme in first if all(scheme in schemes for schemes in others)]


def _sample(pair: str) -> tuple[Path, tuple[Path, ...]]:
    languages = sorted(path.suffix[1:] for path in sample_corpus().glob("parallel.*"))
    source, target = parse_language_pair(pair)
    if not {source, target} <= set(languages):
        raise InputError(
            f"The bundled sample has only {', '.join(languages)}. Give --corpus, the parallel text for {pair}."
        )
    return sample_corpus() / "parallel", tuple(sample_corpus().glob(f"gold.{target}.conllu"))


def _named_apart(gold: list[Resource]) -> tuple[Resource, ...]:
    """A name such as `train` says little without its folder, and two files may share it."""
    repeats = Counter[str]()
    named = []
    for each in {each.path: each for each in gold}.values():
        name = f"{each.path.parent.name}.{each.name}" if each.name in ("train", "dev", "test") else each.name
        repeats[name] += 1
        named.append(replace(each, name=name if repeats[name] == 1 else f"{name}.{repeats[name]}"))
    return tuple(named)


def _model_name(name: str) -> str:
    return str(Path(name).absolute()) if name != "bundled" and Path(name).is_dir() else name


def encoder_resource(name: str, cache: Cache) -> Resource:
    folder = fetch_encoder(name).absolute()
    files = sorted(file for pattern in ENCODER_FILES for file in folder.glob(pattern))
    return Resource(_model_name(name), folder, digest(cache.fingerprint(files), os.environ.get("COREF_PRECISION")))


def _resolver(name: str, cache: Cache) -> Resource:
    folder = fetch_model(name).absolute()
    own = cache.fingerprint([folder / CONFIG_FILE, folder / WEIGHTS_FILE])
    return Resource(_model_name(name), folder, digest(own, encoder_resource(read_config(folder).encoder, cache).key))
