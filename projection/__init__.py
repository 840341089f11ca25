"""Source entities, word links and target candidates in; target entities and each source mention's fate out."""

from projection.arguments import ARGUMENTS
from projection.dropping import count_pronouns, drop_rates, dropped_arguments, find_particles
from projection.inputs import ProjectionSettings, Source
from projection.method import project_document
from projection.particles import without_particles
from projection.results import Fate, Outcome, Projection
from projection.sides import source_mentions

VERSION = 2  # rises whenever the same input would be projected differently

__all__ = [
    "ARGUMENTS",
    "VERSION",
    "Fate",
    "Outcome",
    "Projection",
    "ProjectionSettings",
    "Source",
    "count_pronouns",
    "drop_rates",
    "dropped_arguments",
    "find_particles",
    "project_document",
    "source_mentions",
    "without_particles",
]
