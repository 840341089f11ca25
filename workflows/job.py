"""One language pair's run, with everything settled: paths, models, settings, and the keys that follow from them."""

from dataclasses import asdict, dataclass
from importlib import metadata
from pathlib import Path

import align
import projection
import resolvers
import scoring
from projection import ProjectionSettings
from resolvers import TrainingSettings
from workflows.cache import Cache, digest
from workflows.settings import Settings

DISTRIBUTION = "coref-projection"


@dataclass(frozen=True)
class Resource:
    """A model or an input. `key` stands for its content."""

    name: str
    path: Path
    key: str


@dataclass(frozen=True)
class Job:
    pair: str
    source_lang: str
    target_lang: str
    settings: Settings  # as resolved, for this pair alone
    cache: Cache

    corpus: Resource
    source_annotation: Resource | None
    gold: tuple[Resource, ...]
    mix: tuple[Resource, ...]

    resolvers: tuple[Resource, ...]  # an ensemble; training starts from the first
    candidates: tuple[Resource, ...]
    aligner_encoder: Resource
    sentence_encoder: Resource | None  # fetched only where sentences need aligning
    scheme: str
    zero_shot_schemes: tuple[str, ...]  # all that the resolvers share, the run's own first
    mix_scheme: str
    projection: ProjectionSettings
    trainings: tuple[TrainingSettings, ...]  # one a seed

    @property
    def folder(self) -> Path:
        return self.settings.out / self.pair

    @property
    def needed_paths(self) -> list[Path]:
        """What a worker has to see."""
        models = (*self.resolvers, *self.candidates, self.aligner_encoder, self.sentence_encoder)
        return [self.folder, self.cache.own, *(each.path for each in (*models, *self.gold, *self.mix) if each)]

    def resolving_key(self, models: tuple[Resource, ...]) -> str:
        return digest(resolvers.VERSION, keys(*models), self.scheme)

    @property
    def aligning_key(self) -> str:
        return digest(align.VERSION, self.settings.aligner, keys(self.aligner_encoder, self.sentence_encoder))

    @property
    def projecting_key(self) -> str:
        """All that makes a projected document, apart from its text and from what the corpus says of the language."""
        analyses = self.resolving_key(self.resolvers), self.resolving_key(self.candidates)
        return digest(projection.VERSION, asdict(self.projection), analyses, self.aligning_key)

    @property
    def key(self) -> str:
        """Stands for the whole run: when it is that of the folder's outputs, nothing is left to do."""
        inputs = keys(self.corpus, self.source_annotation, *self.gold, *self.mix, *self.resolvers, *self.candidates)
        return digest(self.settings.to_toml(), inputs, self.aligning_key, versions())


def keys(*resources: Resource | None) -> list[str | None]:
    return [resource.key if resource else None for resource in resources]


def versions() -> dict[str, object]:
    stages = {package.__name__: package.VERSION for package in (align, projection, resolvers, scoring)}
    return {DISTRIBUTION: metadata.version(DISTRIBUTION), **stages}
