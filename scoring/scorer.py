"""Key and response in, scores out, one document at a time."""

from collections.abc import Iterable

from corpora import Document, InputError
from scoring.kinds import has_tags
from scoring.matching import check_modes, match_documents, usable_match
from scoring.metrics import METRICS, TAG_METRICS
from scoring.same_text import paired_documents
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

    Without mention heads the match is exact, and `Scores.notes` says so. The metrics `pronoun`, `name` and
    `noun phrase` are left out unless the key has heads and UPOS tags.
    """
    check_modes(match, zeros)
    metrics = tuple(dict.fromkeys(metrics))
    if unknown := [metric for metric in metrics if metric not in METRICS]:
        raise InputError(f"There is no metric {unknown[0]!r}. Choose from: {', '.join(METRICS)}.")

    documents = []
    matches_used: set[str] = set()
    headless_sides: set[str] = set()
    tagged = False
    for wanted, given in paired_documents(key, response):
        usable = usable_match(wanted, given, match)
        matching = match_documents(wanted, given, usable, singletons, zeros)
        documents.append(DocumentCounts(wanted.id, {metric: METRICS[metric](matching) for metric in metrics}))
        tagged = tagged or (wanted.has_heads and has_tags(wanted))
        # A document without mentions says nothing about whether its file names heads.
        if wanted.entities and (given.entities or not wanted.has_heads):
            matches_used.add(usable)
            if usable != match:
                headless_sides.add("response" if wanted.has_heads else "key")
    if not documents:
        raise InputError("The key holds no documents, so there is nothing to score.")

    return Scores(
        documents=tuple(documents),
        metrics=tuple(metric for metric in metrics if tagged or metric not in TAG_METRICS),
        match="+".join(sorted(matches_used)) or match,
        singletons=singletons,
        zeros=zeros,
        notes=tuple(_exact_match_note(side, everywhere=match not in matches_used) for side in sorted(headless_sides)),
    )


def _exact_match_note(side: str, everywhere: bool) -> str:
    if everywhere:
        return f"The {side} names no mention heads, so it is scored by exact match."
    return f"Some documents of the {side} name no mention heads, so those are scored by exact match."
