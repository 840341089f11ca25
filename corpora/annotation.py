"""Turning flat lists of spans and zeros, as resolvers and projection make them, into a document's entities."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from corpora.brackets import mention_order
from corpora.document import Attributes, Bridge, Document, Entity, Mention, Node, NodeId, Sentence
from corpora.heads import with_tree_heads
from corpora.placeholders import with_placeholder_trees

# What projection says of its labels.
CONFIDENCE_ATTRIBUTE = "conf"  # on a mention: how likely it is to be in the right entity
SOURCE_ATTRIBUTE = "src"  # on a mention: the source entity and the number of the mention in it, as in e5.2
MASKED_COMMENT = "masked"  # on a sentence: nothing is known of its mentions
ZERO_UNKNOWN = "Zero=Unknown"  # in MISC: the word may govern a zero that has no label

# What a resolver's analysis tells projection.
MENTION_PROBABILITY = "prob"
LINK_PROBABILITY = "link"
SPARE_CANDIDATE = ("spare", "yes")  # too unlikely for the resolver's own answer


class Span(NamedTuple):
    """The words `start` to `end`, both included, counted from 0 in their sentence."""

    sentence: int
    start: int
    end: int
    head: int


class Zero(NamedTuple):
    """An unspoken argument of the word `parent`, counted from 0, that stands after the first `after` words."""

    sentence: int
    parent: int
    relation: str
    after: int
    node: NodeId | None = None  # its empty node, where the sentence has one already


@dataclass(frozen=True, slots=True)
class Draft:
    """A mention that is yet to be written into a document."""

    place: Span | Zero
    entity: str
    attributes: Attributes = ()
    bridges: tuple[Bridge, ...] = ()


def certainty(mention: Mention, attribute: str) -> float:
    """The attribute as a probability. A mention without it is certain, as is one that uses its name for other ends."""
    value = dict(mention.attributes).get(attribute, "")
    return min(float(value), 1.0) if value.replace(".", "", 1).isdecimal() else 1.0


def zero_of(sentence: int, node: Node) -> Zero | None:
    """An empty node as a zero; None unless a word governs it."""
    for parent, relation in node.dependencies:
        if parent.word and not parent.empty:
            return Zero(sentence, parent.word - 1, relation, node.id.word, node.id)
    return None


def place_of(mention: Mention, document: Document) -> Span | Zero | None:
    """A mention as a flat place. Of a discontinuous one, that is the part around the head."""
    if mention.is_zero:
        nodes = document.sentences[mention.sentence].empty_nodes
        return zero_of(mention.sentence, next(node for node in nodes if node.id == mention.head))
    words = {node.word - 1 for node in mention.nodes if not node.empty}
    start = end = head = mention.head.word - 1
    while start - 1 in words:
        start -= 1
    while end + 1 in words:
        end += 1
    return Span(mention.sentence, start, end, head)


def within_phrase(span: Span, sentence: Sentence) -> Span:
    """Cuts a span back to its head's phrase where it takes in a verb above the head, which would become its head.

    English spans do that to a noun whose relative clause follows the verb, as in "einen Hund *sah*, der bellte".
    """
    words = sentence.words

    def ancestors(position: int) -> list[int]:
        line: list[int] = []
        while span.start <= position <= span.end and position not in line:
            line.append(position)
            position = (words[position].head or 0) - 1
        return line

    above = ancestors(span.head)
    top = next((index for index, position in enumerate(above) if words[position].upos in ("VERB", "AUX")), 0)
    if not top or not sentence.has_tree:
        return span
    start = end = span.head
    while above[top - 1] in ancestors(start - 1):
        start -= 1
    while above[top - 1] in ancestors(end + 1):
        end += 1
    return Span(span.sentence, start, end, span.head)


def annotate(
    document: Document,
    drafts: Sequence[Draft],
    types: Mapping[str, str] | None = None,
    split_antecedents: Mapping[str, Sequence[str]] | None = None,
) -> tuple[Document, list[Mention | None]]:
    """The document with these mentions for its entities, and the mention that each draft became.

    CorefUD cannot hold two mentions on one span, or crossing mentions of one entity. The earlier draft wins, and the
    later one becomes None. Links to entities that are left without a mention are dropped.
    """
    kept = _without_conflicts(drafts)
    sentences = list(document.sentences)
    empty_nodes = {}
    for index in kept:
        if isinstance(zero := drafts[index].place, Zero):
            sentences[zero.sentence], empty_nodes[index] = _with_empty_node(sentences[zero.sentence], zero)

    alive = {drafts[index].entity for index in kept}
    mentions: list[Mention | None] = [None] * len(drafts)
    chains = defaultdict(list)
    for index in kept:
        draft = drafts[index]
        if isinstance(draft.place, Span):
            nodes, head = _nodes_of(draft.place, sentences[draft.place.sentence]), NodeId(draft.place.head + 1)
        else:
            nodes, head = (empty_nodes[index],), empty_nodes[index]
        bridges = tuple(bridge for bridge in draft.bridges if bridge.target in alive and bridge.target != draft.entity)
        mentions[index] = mention = Mention(draft.place.sentence, nodes, head, draft.attributes, bridges)
        chains[draft.entity].append(mention)

    entities = []
    for name, chain in chains.items():
        parts = tuple(part for part in (split_antecedents or {}).get(name, ()) if part in alive and part != name)
        ordered = tuple(sorted(chain, key=mention_order))
        entities.append(Entity(name, ordered, (types or {}).get(name, ""), parts if len(parts) > 1 else ()))
    entities.sort(key=lambda entity: mention_order(entity.mentions[0]))
    return Document(document.id, tuple(sentences), tuple(entities)), mentions


def ready_to_write(document: Document) -> Document:
    """Heads and trees that agree: real trees decide the heads, and elsewhere the heads decide placeholder trees."""
    return with_placeholder_trees(with_tree_heads(document))


def _without_conflicts(drafts: Sequence[Draft]) -> list[int]:
    kept, taken = [], set()
    spans: dict[tuple[int, str], list[Span]] = defaultdict(list)
    for index, draft in enumerate(drafts):
        place = draft.place
        identity = (place.sentence, place.start, place.end) if isinstance(place, Span) else place
        if identity in taken:
            continue
        if isinstance(place, Span):
            siblings = spans[place.sentence, draft.entity]
            if any(_cross(place, sibling) or _cross(sibling, place) for sibling in siblings):
                continue
            siblings.append(place)
        taken.add(identity)
        kept.append(index)
    return kept


def _cross(first: Span, second: Span) -> bool:
    return first.start < second.start <= first.end < second.end


def _with_empty_node(sentence: Sentence, zero: Zero) -> tuple[Sentence, NodeId]:
    if zero.node:
        return sentence, zero.node
    id = NodeId(zero.after, 1 + sum(node.id.word == zero.after for node in sentence.empty_nodes))
    node = Node(id, "_", upos="PRON", deps=f"{zero.parent + 1}:{zero.relation}")
    return replace(sentence, empty_nodes=tuple(sorted((*sentence.empty_nodes, node)))), id


def _nodes_of(span: Span, sentence: Sentence) -> tuple[NodeId, ...]:
    words = [word.id for word in sentence.words[span.start : span.end + 1]]
    return tuple(sorted(words + [node.id for node in sentence.empty_nodes if words[0] < node.id < words[-1]]))
