"""Whether two sides translate each other, judged by their links."""

import random
from collections.abc import Iterable, Sequence
from statistics import median

from align.aligners import Aligner, Words
from corpora import InputError
from corpora.alignment import linked_share

FEWEST_PAIRS = 50
_MOST_PAIRS = 100
_LEAST_LEAD = 0.13  # of the median linked share over that of shuffled pairs
_ENGLISH_WORDS = frozenset(["the", "and", "that", "with", "this", "from", "they", "which", "you", "she", "his", "it"])
_ENGLISH_RATE = 0.04  # these words make up about a tenth of English text
_FEWEST_WORDS = 200  # in less text than this, a few quoted words decide nothing


def check_translation(
    pairs: Sequence[tuple[Words, Words]], aligner: Aligner, languages: tuple[str, str] | None = None, override: str = ""
) -> float | None:
    """The median linked share of a sample of the pairs, or InputError if they are swapped or no translations.

    Fewer than FEWEST_PAIRS pairs are not judged, and give None. `override` names the option that skips the check.
    """
    pairs = [(source, target) for source, target in pairs if source and target]
    if len(pairs) < FEWEST_PAIRS:
        return None
    sample = random.Random(0).sample(pairs, min(len(pairs), _MOST_PAIRS))
    skip = _how_to_skip(override)
    if languages:
        check_order(sample, languages, override)
    if sum(list(source) == list(target) for source, target in sample) > len(sample) / 2:
        raise InputError(f"The two sides are mostly the same text. Give the translation as the second side.{skip}")
    share, chance = median_shares(sample, aligner)
    if share - chance < _LEAST_LEAD:
        raise InputError(
            f"The two sides do not look like translations: in the median of {len(sample)} sentence pairs, "
            f"{share:.0%} of the words are linked, against {chance:.0%} with the sentences shuffled. Check that the "
            "files belong together and that their lines are in step, or align the sentences first. The other "
            f"possible cause is an encoder that does not know the language.{skip}"
        )
    return share


def median_shares(pairs: Sequence[tuple[Words, Words]], aligner: Aligner) -> tuple[float, float]:
    """The median linked share of the pairs, and that of each source with the target of the pair before it.

    With the pairs in random order, the second is what this aligner links by chance in these languages.
    """
    both = [*pairs, *((source, pairs[index - 1][1]) for index, (source, _) in enumerate(pairs))]
    shares = [
        linked_share(links, len(source), len(target))
        for (source, target), links in zip(both, aligner.align(both), strict=True)
    ]
    return median(shares[: len(pairs)]), median(shares[len(pairs) :])


def check_order(pairs: Sequence[tuple[Words, Words]], languages: tuple[str, str], override: str = "") -> None:
    """Links are the same both ways round, so a swap shows only as English on the side that should not have it."""
    is_english = [lang.lower().replace("_", "-").partition("-")[0] in ("en", "eng") for lang in languages]
    if is_english[0] == is_english[1]:
        return
    rates = [_english_rate(pair[side] for pair in pairs) for side in (0, 1)]
    english, other = rates if is_english[0] else reversed(rates)
    if other > max(_ENGLISH_RATE, 3 * english):
        raise InputError(
            f"The two sides look swapped: the {languages[is_english[0]]} side reads as English, and the English side "
            f"does not. Exchange the two files, or the two language codes.{_how_to_skip(override)}"
        )


def _how_to_skip(override: str) -> str:
    return f" To go on all the same, give {override}." if override else ""


def _english_rate(sentences: Iterable[Words]) -> float:
    words = [word.lower() for sentence in sentences for word in sentence]
    return sum(word in _ENGLISH_WORDS for word in words) / max(len(words), _FEWEST_WORDS)
