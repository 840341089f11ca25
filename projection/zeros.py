"""Step 2: an argument that the links miss is looked for under its governor's translation, or else becomes a zero."""

from collections import defaultdict
from collections.abc import Container
from typing import NamedTuple

from corpora.annotation import Span, Zero
from projection.arguments import RELATION_OF, argument_of
from projection.bitext import Bitext
from projection.matching import Placement
from projection.results import Fate
from projection.sides import Side, Word, anchor

SYNTAX_QUALITY = 0.7
_NEVER_GOVERNS = ("PUNCT", "ADP", "DET", "CCONJ", "SCONJ", "PART", "PRON")


class Role(NamedTuple):
    argument: str
    governor: Word


def role_of(side: Side, place: Span | Zero) -> Role | None:
    if isinstance(place, Zero):
        argument, governor = argument_of(place.relation), anchor(place)
        return Role(argument, governor) if argument else None
    argument, head = argument_of(side.node(anchor(place)).deprel), side.governor(anchor(place))
    return Role(argument, head) if argument and head else None


def translate_role(bitext: Bitext, role: Role) -> tuple[Role, float] | None:
    """The same role under the target word that the governor and its auxiliaries link to most."""
    votes: dict[Word, float] = defaultdict(float)
    for word in bitext.source.verb_group(role.governor):
        for translation, score in bitext.translations(word).items():
            governor = bitext.target.content_word(translation)
            if bitext.target.node(governor).upos not in _NEVER_GOVERNS:
                votes[governor] += score if word == role.governor else score / 2
    if not votes:
        return None
    governor = max(votes, key=votes.__getitem__)
    strength = min(votes[governor], 1.0)
    # The subject of "quiere ir" hangs from the finite verb, whichever of the two the links point to.
    if role.argument == "subject" and not bitext.target.is_finite(governor):
        above = bitext.target.governor(governor)
        if above and bitext.target.relation(governor) == "xcomp":
            governor = above
    return Role(role.argument, governor), strength


def fillers(side: Side, role: Role) -> list[Word]:
    """The words that are spoken in this role."""
    return [word for word in side.dependents(role.governor) if argument_of(side.node(word).deprel) == role.argument]


def zero_in(role: Role) -> Zero:
    sentence, parent = role.governor
    return Zero(sentence, parent, RELATION_OF[role.argument], after=parent)


def place_by_role(
    bitext: Bitext, place: Span | Zero, dropped: Container[str], taken_heads: Container[Word]
) -> Placement | None:
    """Pronoun to zero, zero to pronoun, zero to zero, and pronoun to a pronoun that has no link."""
    role = role_of(bitext.source, place)
    translated = role and translate_role(bitext, role)
    if not translated:
        return None
    role, strength = translated
    spoken = fillers(bitext.target, role)
    for span, _ in bitext.target.spans[role.governor.sentence]:
        head = anchor(span)
        is_free = head not in taken_heads and (bitext.target.is_pronoun(head) or not bitext.originals(head))
        if head in spoken and is_free:
            return Placement(Fate.MATCHED, span, SYNTAX_QUALITY * strength)
    if role.argument in dropped and not spoken and _can_govern_zero(bitext.target, role):
        return Placement(Fate.ZERO, zero_in(role), strength)
    return None


def _can_govern_zero(side: Side, role: Role) -> bool:
    if role.argument == "possessor":
        return side.node(role.governor).upos not in ("VERB", "AUX", "ADV")
    return any(side.node(word).upos in ("VERB", "AUX", "_") for word in side.verb_group(role.governor))
