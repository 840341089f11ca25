"""Step 5: mentions that only the target has."""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence

from corpora.annotation import Span, Zero
from projection.agreement import TargetMention
from projection.bitext import Bitext
from projection.sides import Candidate, Side, Word, anchor
from projection.zeros import Role, spoken_in, translate_role, without_zero_subject, zero_in

RECOVERED_CONFIDENCE = 0.6
_SHARING_SUBJECT = ("conj", "xcomp", "advcl")


def own_mentions(target: Side) -> list[TargetMention]:
    """The target resolver's answer as it is: the control that shows what the source adds to self-training."""
    return [
        TargetMention(
            place._replace(node=None) if isinstance(place, Zero) else place, c.probability, entity=c.entity.id
        )
        for c in target.candidates
        if (place := c.place) and not c.is_spare
    ]


def unprojected_mentions(
    bitexts: Sequence[Bitext], projected: Sequence[TargetMention], masked: dict[int, str], dropped: Container[str]
) -> list[TargetMention]:
    """The target resolver's own mentions that no source mention reached.

    A pronoun, such as a relative, joins the entity of its antecedent as the resolver sees it. Of any other mention
    the entity is unknown: it stands alone, with a confidence of 0.
    """
    target = bitexts[0].target
    by_head = {anchor(mention.place): mention for mention in projected if isinstance(mention.place, Span)}
    chains = defaultdict[str, list[tuple[Span, Candidate]]](list)
    for sentence in sorted(target.spans.keys() - masked.keys()):
        for span, candidate in target.spans[sentence]:
            if not candidate.is_spare and not target.is_fragment(span):
                chains[candidate.entity.id].append((span, candidate))
    found: list[TargetMention] = []
    for chain in chains.values():
        antecedent = None
        for span, candidate in sorted(chain, key=lambda member: member[1].number):
            mention = by_head.get(anchor(span))
            if mention is None:
                if _is_denied(bitexts, anchor(span), dropped):
                    continue
                mention = TargetMention(span, 0.0, entity=f"t{len(found) + 1}")
                if antecedent and target.is_pronoun(anchor(span)):
                    mention.entity = antecedent.entity
                    mention.confidence = RECOVERED_CONFIDENCE * candidate.link_probability
                    antecedent.confidence = antecedent.confidence or mention.confidence
                found.append(mention)
            antecedent = mention
    return found


def _is_denied(bitexts: Sequence[Bitext], head: Word, dropped: Container[str]) -> bool:
    """Whether the source shows that the word heads no mention."""
    target = bitexts[0].target
    if any(bitext.is_verb(head) for bitext in bitexts):
        return True
    if "subject" in dropped and all(bitext.is_false_subject(head) for bitext in bitexts):
        return True
    if not target.is_pronoun(head) or target.is_relative(head):
        return False
    # Its own pronoun is no mention, like the "it" of "it rains".
    if any(bitext.source.is_pronoun(word) for bitext in bitexts for word in bitext.originals(head)):
        return True
    if any(bitext.originals(head) for bitext in bitexts) and not target.is_reflexive(head):
        return False
    # One that translates nothing is part of a relative ("en *la* que") or of its verb ("*sich* freuen", "*se* va").
    following = Word(head.sentence, head.position + 1)
    if following in target.words_in(head.sentence) and target.is_relative(following):
        return True
    if target.dependents(head, "case") or target.relation(head) in ("nmod", "det"):
        return False
    return target.relation(head) != "nsubj" or target.is_reflexive(head)


def relative_adverbs(bitext: Bitext, number: int, mentions: Sequence[TargetMention]) -> Iterator[TargetMention]:
    """Translations of "where" in "the town where", which English schemes leave out and most others link."""
    source, landings = bitext.source, _landings(number, mentions)
    taken = {anchor(mention.place) for mention in mentions}
    for adverb in (word for sentence in sorted(bitext.usable_sources) for word in source.words_in(sentence)):
        noun, links = source.noun_of_relative_adverb(adverb), bitext.translations(adverb)
        if noun and links and (host := landings.get(noun)):
            word = max(links, key=links.__getitem__)
            if word not in taken and word > anchor(host.place) and bitext.target.node(word).upos in ("ADV", "PRON"):
                taken.add(word)
                span = Span(word.sentence, word.position, word.position, word.position)
                yield TargetMention(span, links[word] * host.confidence, entity=host.entity)


def understood_subjects(bitext: Bitext, number: int, mentions: Sequence[TargetMention]) -> Iterator[TargetMention]:
    """Zeros for finite target verbs whose source verb shares another's subject, as in "she came and _ left"."""
    source, target = bitext.source, bitext.target
    taken = {mention.place for mention in mentions}
    landings = _landings(number, mentions)
    for sentence in sorted(bitext.usable_sources):
        for verb in source.words_in(sentence):
            subject = _shared_subject(source, verb)
            translated = subject in landings and translate_role(bitext, Role("subject", verb))
            if subject and translated:
                role, strength = translated
                zero = zero_in(target, role)
                if target.is_finite(role.governor) and not spoken_in(bitext, role) and zero not in taken:
                    taken.add(zero)
                    host = landings[subject]
                    yield TargetMention(zero, RECOVERED_CONFIDENCE * strength * host.confidence, entity=host.entity)


def may_govern_zero(bitext: Bitext) -> set[Word]:
    """Finite verbs of which neither side shows the subject. Without a projected zero, they may still have one."""
    side = bitext.target
    words = (word for index in range(len(side.document.sentences)) for word in side.words_in(index))
    predicates = (word for word in words if side.content_word(word) == word and side.is_finite(word))
    return {word for word in predicates if not spoken_in(bitext, Role("subject", word))} - without_zero_subject(bitext)


def _landings(number: int, mentions: Sequence[TargetMention]) -> dict[Word, TargetMention]:
    """What became of one source's mentions, by their heads."""
    return {
        anchor(vote.origin.place): mention
        for mention in mentions
        for vote in mention.votes
        if vote.source == number and isinstance(vote.origin.place, Span)
    }


def _shared_subject(side: Side, verb: Word) -> Word | None:
    if side.dependents(verb, "nsubj", "csubj", "expl") or side.node(verb).upos in ("NOUN", "PROPN", "PRON"):
        return None
    seen = {verb}
    while side.relation(verb) in _SHARING_SUBJECT and (above := side.governor(verb)) and above not in seen:
        controllers = side.dependents(above, "obj") if side.relation(verb) == "xcomp" else []
        if subjects := controllers or side.dependents(above, "nsubj"):
            return subjects[0]
        seen.add(verb := above)
    return None
