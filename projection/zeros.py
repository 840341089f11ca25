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
            if bitext.target.node(governor).upos not in _NEVER_GOVERNS or bitext.is_verb(governor):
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
    """The words that the tree has in this role."""
    return [word for word in side.dependents(role.governor) if argument_of(side.node(word).deprel) == role.argument]


def spoken_in(bitext: Bitext, role: Role) -> list[Word]:
    """The target's fillers that the links bear out: no clitic, and no object that is taken for a subject."""

    def is_doubtful(word: Word) -> bool:
        originals = bitext.originals(word)
        if bitext.target.is_pronoun(word) and not bitext.target.is_relative(word):
            return bitext.target.is_reflexive(word) or not originals or bitext.is_verb(word)
        follows_verb = role.argument == "subject" and word > role.governor
        return follows_verb and any(bitext.source.relation(original) == "obj" for original in originals)

    return [word for word in fillers(bitext.target, role) if not (is_doubtful(word) or bitext.is_false_subject(word))]


def zero_in(side: Side, role: Role) -> Zero:
    """A zero stands before its governor, and before the auxiliaries that lead up to it."""
    sentence, parent = role.governor
    after, group = parent, side.verb_group(role.governor)
    while Word(sentence, after - 1) in group:
        after -= 1
    return Zero(sentence, parent, RELATION_OF[role.argument], after)


def place_by_role(
    bitext: Bitext, place: Span | Zero, dropped: Container[str], taken_heads: Container[Word]
) -> Placement | None:
    """Pronoun to zero, zero to pronoun, zero to zero, and pronoun to a pronoun that has no link."""
    role = role_of(bitext.source, place)
    if not role or not (translated := translate_role(bitext, role)):
        return None
    # The subject of "what we have" is not the relative pronoun of "lo que tenemos".
    rivals_relative = bitext.source.relation(role.governor) == "acl" and not bitext.source.is_relative(anchor(place))
    role, strength = translated
    target = bitext.target
    # Where the source is a zero, the pronoun that it becomes can have no link.
    trusts_tree = role.argument not in dropped or isinstance(place, Zero)
    spoken = (
        [w for w in fillers(target, role) if not target.is_reflexive(w)] if trusts_tree else spoken_in(bitext, role)
    )
    spoken = [word for word in spoken if not (rivals_relative and target.is_relative(word))]
    for span, _ in target.spans[role.governor.sentence]:
        head = anchor(span)
        if (
            head in spoken
            and not target.is_fragment(span)
            and head not in taken_heads
            and (target.is_pronoun(head) or not bitext.originals(head))
        ):
            return Placement(Fate.MATCHED, span, SYNTAX_QUALITY * strength)
    if role.argument in dropped and not spoken and _can_govern_zero(bitext, role):
        return Placement(Fate.ZERO, zero_in(target, role), strength)
    return None


def without_zero_subject(bitext: Bitext) -> set[Word]:
    """Target verbs whose source subject is spoken in the target too, or refers to nothing, as in "it rains"."""
    source, found = bitext.source, set()
    for sentence in bitext.usable_sources:
        mentioned = {anchor(span) for span, candidate in source.spans[sentence] if not candidate.is_spare}
        for word in source.words_in(sentence):
            if source.relation(word) in ("nsubj", "csubj", "expl") and (verb := source.governor(word)):
                is_spoken = not source.is_pronoun(word) and bitext.translations(word)
                if (is_spoken or word not in mentioned) and (role := translate_role(bitext, Role("subject", verb))):
                    found.add(role[0].governor)
    return found


def _can_govern_zero(bitext: Bitext, role: Role) -> bool:
    if role.argument == "possessor":
        return not bitext.target.is_verb(role.governor)
    return any(map(bitext.is_verb, bitext.target.verb_group(role.governor)))
