"""Entities as the `Entity`, `Bridge` and `SplitAnte` values of CorefUD."""

import re
from collections import defaultdict
from itertools import combinations

from corpora.brackets import Bracket, bracket_marks, mention_order, unbroken_runs
from corpora.document import Document, Entity, Mention, NodeId
from corpora.entity_reader import STANDARD_FIELDS
from corpora.errors import InputError

_UNSAFE_IN_ID = re.compile(r"[-=|()<,:\[\]\s]")
_UNSAFE_IN_FIELD = re.compile(r"[-|()\s]")
_UNSAFE_IN_OTHER = re.compile(r"[-|(),\s]")


class EntityWriter:
    """Writes the documents of one file: they share one declaration of fields, and no entity id."""

    def __init__(self, fields: tuple[str, ...]) -> None:
        # The UD validator wants the standard fields first, in their order.
        self.fields = STANDARD_FIELDS + tuple(name for name in fields if name not in STANDARD_FIELDS)
        self._kept_ids: set[str] = set()
        self._prefixes: set[str] = set()
        self._documents = 0

    def misc_items(self, document: Document) -> dict[int, dict[NodeId, list[str]]]:
        """The items to add to MISC, by sentence and node. Links to entities that are gone are left out."""
        entities = [entity for entity in document.entities if entity.mentions]
        ids = self._unique_ids(entities)
        by_sentence = defaultdict[int, list[tuple[Entity, Mention]]](list)
        for entity in entities:
            for mention in entity.mentions:
                by_sentence[mention.sentence].append((entity, mention))
        return {index: self._sentence_items(document, index, found, ids) for index, found in by_sentence.items()}

    def _unique_ids(self, entities: list[Entity]) -> dict[str, str]:
        """Ids stay as they are, unless one is taken: then all of the document's get a prefix such as `d2.`."""
        self._documents += 1
        ids = {entity.id: _escape(entity.id, _UNSAFE_IN_ID) for entity in entities}
        if len(set(ids.values())) < len(entities):
            raise ValueError("two entities of a document have the same id")
        if not any(name in self._kept_ids or name.partition(".")[0] in self._prefixes for name in ids.values()):
            self._kept_ids.update(ids.values())
            return ids
        prefix = f"d{self._documents}"
        while any(f"{prefix}.{name}" in self._kept_ids for name in ids.values()):
            prefix += "x"
        self._prefixes.add(prefix)
        return {old: f"{prefix}.{name}" for old, name in ids.items()}

    def _sentence_items(
        self, document: Document, index: int, mentions: list[tuple[Entity, Mention]], ids: dict[str, str]
    ) -> dict[NodeId, list[str]]:
        nodes = [node.id for node in document.sentences[index].nodes]
        positions = {node: position for position, node in enumerate(nodes)}
        where = f"document {document.id!r}, sentence {index + 1}"
        brackets: list[Bracket] = []
        discontinuous = defaultdict[tuple[str, int], list[list[tuple[int, int]]]](list)
        bridges, splits = (defaultdict[NodeId, list[str]](list) for _ in range(2))
        for entity, mention in sorted(mentions, key=lambda pair: (mention_order(pair[1]), pair[0].id)):
            name, start = ids[entity.id], mention.nodes[0]
            values = self._values(entity, mention, document.has_heads)
            parts = unbroken_runs([positions[node] for node in mention.nodes])
            for number, (first, last) in enumerate(parts, 1):
                label = f"{name}[{number}/{len(parts)}]" if len(parts) > 1 else name
                brackets.append(Bracket(first, last, label, f"{label}-{values}".rstrip("-")))
            if len(parts) > 1:
                discontinuous[name, len(parts)].append(parts)
            for target, relation in mention.bridges:
                if target in ids:
                    bridges[start].append(f"{ids[target]}<{name}:{relation}".removesuffix(":"))
            if entity.split_antecedents and mention is entity.mentions[0]:
                antecedents = [ids[other] for other in entity.split_antecedents if other in ids]
                # What is left of a split antecedent is none if it is a single entity.
                if len(antecedents) > 1 or len(antecedents) == len(entity.split_antecedents):
                    splits[start][:0] = [f"{other}<{name}" for other in antecedents]
        for (name, _), group in discontinuous.items():
            if any(_interleave(one, other) for one, other in combinations(group, 2)):
                raise InputError(f"{where}: two mentions of {name} interleave, which CorefUD cannot hold. Remove one.")
        items = {nodes[at]: ["Entity=" + "".join(marks)] for at, marks in bracket_marks(brackets, where).items()}
        for key, links in (("Bridge", bridges), ("SplitAnte", splits)):
            for node, texts in links.items():
                items[node].append(f"{key}={','.join(texts)}")
        return items

    def _values(self, entity: Entity, mention: Mention, has_heads: bool) -> str:
        """The fields after the entity id."""
        further = dict.fromkeys(self.fields[len(STANDARD_FIELDS) :], "")
        other = []
        for key, value in mention.attributes:
            if key in further:
                further[key] = _escape(value, _UNSAFE_IN_FIELD)
            else:
                other.append(_escape(f"{key}:{value}" if value else key, _UNSAFE_IN_OTHER))
        position = mention.nodes.index(mention.head) + 1
        # An unknown head is left out, which is valid only where no field follows it.
        head = str(position) if has_heads or position > 1 or mention.attributes else ""
        return "-".join([_escape(entity.type, _UNSAFE_IN_FIELD), head, ",".join(other), *further.values()])


def _escape(text: str, unsafe: re.Pattern[str]) -> str:
    """Percent-encoding, as CorefUD has it."""
    return unsafe.sub(lambda found: "".join(f"%{byte:02X}" for byte in found[0].encode()), text)


def _interleave(one: list[tuple[int, int]], other: list[tuple[int, int]]) -> bool:
    """Whether a reader, which gives each part to the mention that waits for it since last, would mix the two up."""
    for index in range(len(one) - 1):
        early, late = sorted([one, other], key=lambda parts: parts[index][1])
        if early[index] != late[index] and late[index][1] <= early[index + 1][0] < late[index + 1][0]:
            return True
    return False
