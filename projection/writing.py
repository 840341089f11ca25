"""Step 6: the target document, with its mentions and with marks on what projection does not know."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from corpora import Bridge, Document, Mention, Sentence, without_coreference
from corpora.annotation import (
    CONFIDENCE_ATTRIBUTE,
    MASKED_COMMENT,
    SOURCE_ATTRIBUTE,
    ZERO_UNKNOWN,
    Draft,
    Zero,
    annotate,
    ready_to_write,
)
from projection.agreement import TargetMention
from projection.sides import Word, anchor


def write_mentions(
    target: Document, mentions: Sequence[TargetMention], masked: Mapping[int, str], may_govern_zero: set[Word]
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
    unknown = may_govern_zero - governors
    sentences = without_coreference(target).sentences
    marked = (_marked(sentence, index, masked.get(index), unknown) for index, sentence in enumerate(sentences))
    document, written = annotate(Document(target.id, tuple(marked)), drafts, types, parts)
    document = ready_to_write(document)
    # Heads may have moved, to agree with the trees.
    final = {(m.sentence, m.nodes): m for entity in document.entities for m in entity.mentions}
    return document, {ours: final[m.sentence, m.nodes] for ours, m in zip(ranked, written, strict=True) if m}


def _marked(sentence: Sentence, index: int, reason: str | None, unknown: set[Word]) -> Sentence:
    """Marks of an earlier projection onto the same file give way."""
    words = []
    for position, word in enumerate(sentence.words):
        misc = [item for item in word.misc.split("|") if item not in ("_", ZERO_UNKNOWN)]
        words.append(word._replace(misc="|".join(misc + [ZERO_UNKNOWN] * ((index, position) in unknown)) or "_"))
    comments = [line for line in sentence.comments if not line.startswith(f"# {MASKED_COMMENT} =")]
    comments += [f"# {MASKED_COMMENT} = {reason}"] if reason else []
    return replace(sentence, words=tuple(words), comments=tuple(comments))
