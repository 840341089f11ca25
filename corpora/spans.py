"""Mentions as ranges of a document's words, as the formats without heads, zeros or gaps have them."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import accumulate

from corpora.annotation import Span, place_of
from corpora.brackets import in_text_order, mention_order
from corpora.document import Document, Entity, Mention, NodeId
from corpora.errors import InputError

HEADLESS_FIELDS = ("eid", "etype", "other")
CUT = "cut"  # the attribute that counts the words of a mention that lie beyond its sentence
ALSO = "also"  # the attribute that names a further entity with the same span

Range = tuple[int, int]  # the first and the last word, counted from 0 through the document


def with_ranges(document: Document, clusters: Mapping[str, Iterable[Range]]) -> Document:
    """The document with these entities. CorefUD ends a mention with its sentence, so a longer one notes the rest."""
    starts = _sentence_starts(document)

    def mention(first: int, last: int) -> Mention:
        index = bisect_right(starts, first) - 1
        end = min(last + 1, starts[index + 1])
        nodes = tuple(NodeId(word - starts[index] + 1) for word in range(first, end))
        return Mention(index, nodes, nodes[0], ((CUT, str(last + 1 - end)),) if end <= last else ())

    entities = (
        Entity(name, tuple(sorted((mention(*span) for span in ranges), key=mention_order)))
        for name, ranges in clusters.items()
    )
    return replace(document, entities=in_text_order(e for e in entities if e.mentions), entity_fields=HEADLESS_FIELDS)


def fits_a_range(mention: Mention) -> bool:
    """False for a zero, and for a mention with a gap among its words."""
    words = [node.word for node in mention.nodes if not node.empty]
    return not mention.is_zero and words[-1] - words[0] < len(words)


def ranges_of(document: Document, lossy: bool) -> dict[str, list[Range]]:
    """Each entity's ranges. With `lossy`, zeros are left out, and a mention with gaps keeps the part with its head."""
    starts = _sentence_starts(document)
    clusters: dict[str, list[Range]] = {}
    for entity in document.entities:
        for mention in entity.mentions:
            if not lossy and not fits_a_range(mention):
                raise InputError(
                    f"document {document.id!r}, sentence {mention.sentence + 1}: this format cannot hold the "
                    f"{'zero' if mention.is_zero else 'discontinuous'} mention of {entity.id}. Write .conllu, "
                    "or add --lossy to leave zeros out and cut discontinuous mentions to the part with the head."
                )
            span = place_of(mention, document)
            if not isinstance(span, Span):
                continue
            cut = sum(int(value) for key, value in mention.attributes if key == CUT and value.isdecimal())
            offset = starts[mention.sentence]
            found = offset + span.start, min(offset + span.end + cut, starts[-1] - 1)
            for name in [entity.id, *(value for key, value in mention.attributes if key == ALSO)]:
                clusters.setdefault(name, []).append(found)
    return {name: sorted(set(ranges)) for name, ranges in clusters.items()}


def with_unique_spans(document: Document) -> Document:
    """CorefUD has one mention to a span. The first entity keeps it, and names the others in `also`."""
    owners: dict[tuple[int, tuple[NodeId, ...]], tuple[str, Mention]] = {}
    for entity in document.entities:
        for mention in entity.mentions:
            span = mention.sentence, mention.nodes
            owner, kept = owners.setdefault(span, (entity.id, mention))
            if owner != entity.id:
                attributes = dict.fromkeys((*kept.attributes, (ALSO, entity.id), *mention.attributes))
                owners[span] = owner, replace(kept, attributes=tuple(attributes))
    mentions: dict[str, list[Mention]] = {}
    for owner, mention in owners.values():
        mentions.setdefault(owner, []).append(mention)
    entities = (replace(e, mentions=tuple(mentions[e.id])) for e in document.entities if e.id in mentions)
    return replace(document, entities=in_text_order(entities))


def _sentence_starts(document: Document) -> list[int]:
    return list(accumulate((len(sentence.words) for sentence in document.sentences), initial=0))
