"""Key and response in, scores out, one document at a time."""

from collections.abc import Iterable, Iterator

from corpora import Document, InputError
from scoring.fit import paired_documents, usable_match
from scoring.kinds import has_tags
from scoring.matching import check_modes, match_documents
from scoring.metrics import METRICS, TAG_METRICS
from scoring.scores import DocumentCounts, Scores


def score(
    key: Iterable[Document],
    response: Iterable[Document],
    *,
    match: str = "head",
    singletons: bool = False,
    zeros: str = "dependent",
    metrics: Iterable[str] = tuple(METRICS),
) -> Scores:
    """Scores a response as the CRAC shared tasks do.

    A key without mention heads is scored by exact match, and `Scores.notes` says so. The metrics `pronoun`,
    `name` and `noun phrase` are left out unless the key has heads and UPOS tags.
    """
    check_modes(match, zeros)
    metrics = tuple(dict.fromkeys(metrics))
    if unknown := [metric for metric in metrics if metric not in METRICS]:
        raise InputError(f"There is no metric {unknown[0]!r}. Choose from: {', '.join(METRICS)}.")

    documents = []
    matches_used: set[str] = set()
    tagged = answered = False
    for wanted, given in paired_documents(key, response):
        usable = usable_match(wanted, given, match)
        matching = match_documents(wanted, given, usable, singletons, zeros)
        documents.append(DocumentCounts(wanted.id, {metric: METRICS[metric](matching) for metric in metrics}))
        tagged = tagged or (wanted.has_heads and has_tags(wanted))
        answered = answered or bool(given.entities)
        if wanted.entities:  # without mentions, it says nothing about whether its file names heads
            matches_used.add(usable)
    if not documents:
        raise InputError("The key holds no documents, so there is nothing to score.")

    return Scores(
        documents=tuple(documents),
        metrics=tuple(metric for metric in metrics if tagged or metric not in TAG_METRICS),
        match="+".join(sorted(matches_used)) or match,
        singletons=singletons,
        zeros=zeros,
        notes=tuple(_notes(match, matches_used, answered)),
    )


def _notes(match: str, matches_used: set[str], answered: bool) -> Iterator[str]:
    if not matches_used:
        yield "The key has no mentions, so every score is 0."
    elif match not in matches_used:
        yield "The key names no mention heads, so it is scored by exact match."
    elif len(matches_used) > 1:
        yield "Some documents of the key name no mention heads, so those are scored by exact match."
    if not answered:
        yield "The response has no mentions, so every score is 0."
