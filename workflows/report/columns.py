"""Documents set side by side, in the form that templates/viewer.js draws."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from corpora import Document, Entity, Link, Mention, Node, NodeId, Sentence
from corpora.annotation import MASKED_COMMENT, SOURCE_ATTRIBUTE

Span = tuple[int, tuple[NodeId, ...]]


class Remark(NamedTuple):
    """What to say of a mention. A `fault`, such as "lost", also marks it in the text."""

    text: str
    fault: str = ""


@dataclass(frozen=True)
class Column:
    """`counterparts` lead from this document's mentions to those of the main column, which itself has None."""

    document: Document
    remarks: Mapping[Span, Remark] = field(default_factory=dict)
    counterparts: Mapping[Span, Span] | None = None


class Row(NamedTuple):
    """The sentences that each column shows in one row, and the word links from the first column to the second."""

    cells: tuple[Sequence[int], ...]
    links: Sequence[Link] = ()


def span(mention: Mention) -> Span:
    return mention.sentence, mention.nodes


def entity_ids(document: Document) -> dict[Span, str]:
    return {span(mention): entity.id for entity in document.entities for mention in entity.mentions}


def pair_entities(document: Document, main: Document, counterparts: Mapping[Span, Span]) -> dict[str, str]:
    """Pairs entities one to one, those that share the most mentions first."""
    ours, theirs = entity_ids(document), entity_ids(main)
    shared = Counter((ours[a], theirs[b]) for a, b in counterparts.items() if a in ours and b in theirs)
    pairs: dict[str, str] = {}
    taken = set()
    for (entity, partner), _ in shared.most_common():
        if entity not in pairs and partner not in taken:
            pairs[entity] = partner
            taken.add(partner)
    return pairs


def lay_out(columns: Sequence[Column], rows: Sequence[Row]) -> dict[str, Any]:
    """Paired entities share a `chain` number, and paired mentions a `pair` number."""
    main = next(column.document for column in columns if column.counterparts is None)
    pair_numbers = {place: number for number, place in enumerate(entity_ids(main))}
    chains = _number_chains(columns, main)
    drawn = []
    for column, chain_numbers in zip(columns, chains, strict=True):
        pairs = pair_numbers
        if column.counterparts is not None:
            pairs = {a: pair_numbers[b] for a, b in column.counterparts.items() if b in pair_numbers}
        entities = [
            {
                "name": _entity_name(entity),
                "chain": chain_numbers[entity.id],
                "mentions": [_mention(mention, column, pairs.get(span(mention))) for mention in entity.mentions],
            }
            for entity in column.document.entities
        ]
        drawn.append({"sentences": list(_sentences(column.document)), "entities": entities})
    return {
        "columns": drawn,
        "rows": [
            {"cells": [list(cell) for cell in row.cells], "links": [link[:2] for link in row.links]} for row in rows
        ],
    }


def _number_chains(columns: Sequence[Column], main: Document) -> list[dict[str, int]]:
    """Numbers from 1 in reading order. Singletons, whose numbers are not shown, come last."""
    owners: list[dict[str, tuple[int, str]]] = []
    appearances = []
    for index, column in enumerate(columns):
        if column.counterparts is None:
            partners = {entity.id: entity.id for entity in main.entities}
        else:
            partners = pair_entities(column.document, main, column.counterparts)
        owners.append({})
        for entity in column.document.entities:
            owner = (-1, partners[entity.id]) if entity.id in partners else (index, entity.id)
            owners[index][entity.id] = owner
            appearances.append((len(entity.mentions) < 2, index, [span(m) for m in entity.mentions[:1]], owner))
    numbers: dict[tuple[int, str], int] = {}
    for *_, owner in sorted(appearances):
        numbers.setdefault(owner, len(numbers) + 1)
    return [{entity: numbers[owner] for entity, owner in column.items()} for column in owners]


def _entity_name(entity: Entity) -> str:
    parts = " + ".join(entity.split_antecedents)
    return ", ".join(filter(None, (entity.id, entity.type, parts and f"made of {parts}")))


def _mention(mention: Mention, column: Column, pair: int | None) -> dict[str, Any]:
    remark = column.remarks.get(span(mention), Remark(""))
    facts = [remark.text]
    if mention.is_zero:
        facts += _zero_attachments(column.document.sentences[mention.sentence], mention.head)
    facts += [f"{name} {value}" for name, value in mention.attributes if name != SOURCE_ATTRIBUTE]
    facts += [f"bridge to {bridge.target} {bridge.relation}".strip() for bridge in mention.bridges]
    drawn: dict[str, Any] = {"sentence": mention.sentence, "nodes": [str(node) for node in mention.nodes]}
    optional = {
        "head": str(mention.head) if column.document.has_heads and len(mention.nodes) > 1 else None,
        "pair": pair,
        "fault": remark.fault or None,
        "facts": [fact for fact in facts if fact] or None,
    }
    return drawn | {name: value for name, value in optional.items() if value is not None}


def _zero_attachments(sentence: Sentence, zero: NodeId) -> list[str]:
    nodes = {node.id: node for node in sentence.nodes}
    edges = nodes[zero].dependencies
    return [f"zero {relation} of {nodes[parent].form}" for parent, relation in edges if parent in nodes] or ["zero"]


def _sentences(document: Document) -> Iterator[dict[str, Any]]:
    directions = [Counter(map(_direction, sentence.forms)) for sentence in document.sentences]
    mostly_rtl = sum(counts["rtl"] - counts["ltr"] for counts in directions) > 0
    for sentence, counts in zip(document.sentences, directions, strict=True):
        # A browser goes by the first letter, which turns round an Arabic sentence that opens with a Latin name.
        only_ltr = counts["ltr"] > 0 and not counts["rtl"]
        rtl = counts["rtl"] > counts["ltr"] or (mostly_rtl and not only_ltr)
        glued = [word.id.word for word in sentence.words if _is_glued(word.misc)]
        glued += [token.last for token in sentence.multiword_tokens if _is_glued(token.misc)]
        optional = {
            "glued": glued,
            "empty": [[str(node.id), _empty_form(node)] for node in sentence.empty_nodes],
            "masked": sentence.comment(MASKED_COMMENT),
            "rtl": rtl,
        }
        yield {"words": sentence.forms} | {name: value for name, value in optional.items() if value}


def _direction(form: str) -> str:
    for letter in form:
        if (kind := unicodedata.bidirectional(letter)) in ("L", "R", "AL"):
            return "ltr" if kind == "L" else "rtl"
    return ""


def _is_glued(misc: str) -> bool:
    return "SpaceAfter=No" in misc.split("|")


def _empty_form(node: Node) -> str:
    return "∅" if node.form == "_" else f"∅{node.form}"
