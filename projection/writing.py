"""Step 6: the target document, with its mentions and with marks on what projection does not know."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from corpora import Bridge, Document, Mention, Sentence, without_coreference
from corpora.annotation import CONFIDENCE_ATTRIBUTE, MASKED_COMMENT, ZERO_UNKNOWN, Draft, Zero, annotate, ready_to_write
from projection.agreement import TargetMention
from projection.sides import Side, Word, anchor
from projection.zeros import Role, fillers

SOURCE_ATTRIBUTE = "src"


def write_mentions(
    target: Document, side: Side, mentions: Sequence[TargetMention], masked: Mapping[int, str], dropped: Collection[str]
) -> tuple[Document, dict[TargetMention, Mention]]:
    """The document, and what each mention became in it. Of two that the format cannot hold, the surer one stays."""
    ranked = sorted(mentions, key=lambda mention: -mention.confidence)
    # Entity types, bridging and split antecedents follow each source entity to where most of it went.
    landed = defaultdict[tuple[int, str], Counter[str]](Counter)
    types, parts = dict[str, str](), dict[str, list[str]]()
    for mention in ranked:
        for vote in mention.votes:
            landed[vote.entity][mention.entity] += 1
    names = {entity: counts.most_common(1)[0][0] for entity, counts in landed.items()}

    drafts = []
    for mention in ranked:
        attributes = [(CONFIDENCE_ATTRIBUTE, f"{mention.confidence:.2f}")]
        bridges: dict[str, Bridge] = {}
        for source, origin, *_ in mention.votes:
            if origin.entity.type:
                types.setdefault(mention.entity, origin.entity.type)
            if found := [names[source, id] for id in origin.entity.split_antecedents if (source, id) in names]:
                parts.setdefault(mention.entity, list(dict.fromkeys(found)))
            for bridge in origin.mention.bridges:
                if name := names.get((source, bridge.target)):
                    bridges.setdefault(name, Bridge(name, bridge.relation))
        attributes += [(SOURCE_ATTRIBUTE, f"{v.origin.entity.id}.{v.origin.number}") for v in mention.votes[:1]]
        drafts.append(Draft(mention.place, mention.entity, tuple(attributes), tuple(bridges.values())))

    governors = {anchor(mention.place) for mention in mentions if isinstance(mention.place, Zero)}
    unknown = _may_govern_zero(side, dropped) - governors
    sentences = without_coreference(target).sentences
    marked = (_marked(sentence, index, masked.get(index), unknown) for index, sentence in enumerate(sentences))
    document, written = annotate(Document(target.id, tuple(marked)), drafts, types, parts)
    document = ready_to_write(document)
    # Heads may have moved, to agree with the trees.
    final = {(m.sentence, m.nodes): m for entity in document.entities for m in entity.mentions}
    return document, {ours: final[m.sentence, m.nodes] for ours, m in zip(ranked, written, strict=True) if m}


def _may_govern_zero(side: Side, dropped: Collection[str]) -> set[Word]:
    """Finite verbs without a spoken subject. That no zero was projected there does not show that there is none."""
    if "subject" not in dropped:
        return set()
    words = (word for index in range(len(side.document.sentences)) for word in side.words_in(index))
    predicates = (word for word in words if side.content_word(word) == word and side.is_finite(word))
    return {word for word in predicates if not fillers(side, Role("subject", word))}


def _marked(sentence: Sentence, index: int, reason: str | None, unknown: set[Word]) -> Sentence:
    """Marks of an earlier projection onto the same file give way."""
    words = []
    for position, word in enumerate(sentence.words):
        misc = [item for item in word.misc.split("|") if item not in ("_", ZERO_UNKNOWN)]
        words.append(word._replace(misc="|".join(misc + [ZERO_UNKNOWN] * ((index, position) in unknown)) or "_"))
    comments = [line for line in sentence.comments if not line.startswith(f"# {MASKED_COMMENT} =")]
    comments += [f"# {MASKED_COMMENT} = {reason}"] if reason else []
    return replace(sentence, words=tuple(words), comments=tuple(comments))
