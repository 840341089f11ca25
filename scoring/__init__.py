"""Coreference scores, as in the CRAC shared tasks, with intervals and significance tests."""

from scoring.bootstrap import Comparison, Interval, bootstrap_interval, paired_bootstrap
from scoring.fit import MismatchError
from scoring.kinds import MENTION_KINDS, MentionKind, mention_kind
from scoring.matching import match_mentions
from scoring.metrics import CONLL_METRICS, METRICS, OFFICIAL_METRICS, TAG_METRICS
from scoring.scorer import score
from scoring.scores import VERSION, Score, Scores, macro_average, macro_conll

__all__ = [
    "CONLL_METRICS",
    "MENTION_KINDS",
    "METRICS",
    "OFFICIAL_METRICS",
    "TAG_METRICS",
    "VERSION",
    "Comparison",
    "Interval",
    "MentionKind",
    "MismatchError",
    "Score",
    "Scores",
    "bootstrap_interval",
    "macro_average",
    "macro_conll",
    "match_mentions",
    "mention_kind",
    "paired_bootstrap",
    "score",
]
