"""Entities from the `Entity`, `Bridge` and `SplitAnte` values of a CorefUD document."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from corpora.brackets import in_text_order, mention_order
from corpora.document import Attributes, Bridge, Entity, Mention, NodeId
from corpora.errors import InputError

STANDARD_FIELDS = ("eid", "etype", "head", "other")
COREFERENCE_KEYS = ("Entity=", "Bridge=", "SplitAnte=", "Split=")

_OLD_FIELD_NAMES = {"GRP": "eid", "entity": "etype"}
_MARK = re.compile(r"\([^()]+\)?|[^()]+\)?")
_PART = re.compile(r"(.+)\[(\d{1,9})/(\d{1,9})\]")
_LINK = re.compile(r"([^<]+)<([^<:]+)(?::(.*))?")


def parse_fields(declaration: str) -> tuple[str, ...]:
    """The field names of a `global.Entity` comment, with today's names for GUM's older ones."""
    return tuple(_OLD_FIELD_NAMES.get(name, name) for name in declaration.split("-"))


@dataclass(slots=True)
class _Draft:
    """A mention while its brackets are being read."""

    entity: str
    head: str
    attributes: Attributes
    line: int
    parts_read: int = 0
    nodes: list[NodeId] = field(default_factory=list)
    bridges: tuple[Bridge, ...] = ()


class EntityReader:
    """Takes a document's sentences in order, and gives its entities at the end."""

    def __init__(self, source: str, fields: tuple[str, ...] | None) -> None:
        self.source = source
        self.fields = fields
        self._mentions = defaultdict[str, list[Mention]](list)
        self._types: dict[str, str] = {}
        self._split_antecedents = defaultdict[str, list[str]](list)
        self._linked_at: dict[str, int] = {}
        self._head_left_out = self._head_beyond_first_word = False

    @property
    def names_heads(self) -> bool:
        """A file must declare the head field to be valid, so only the mentions tell whether it knows heads."""
        return self._head_beyond_first_word or not self._head_left_out

    def read_sentence(self, sentence: int, ids: list[NodeId], annotations: list[tuple[int, int, str]]) -> None:
        """`annotations` holds a position in `ids`, a line number and a MISC item, with `Entity` first on its line."""
        drafts: list[_Draft] = []
        unclosed = defaultdict[str, list[tuple[_Draft, int]]](list)
        awaited = defaultdict[str, list[_Draft]](list)  # by the label of the part that comes next
        for position, line, item in annotations:
            key, _, value = item.partition("=")
            if key != "Entity":
                self._read_links(key, value, line, drafts)
                continue
            marks = _MARK.findall(value)
            if sum(len(mark) for mark in marks if mark[0] == "(" or mark[-1] == ")") != len(value):
                raise self._error(line, f"the brackets of {item} are malformed. Write (e1--1), or (e1--1 and e1).")
            for mark in marks:
                if mark[0] == "(":
                    label, draft = self._open(mark.strip("()"), line, drafts, awaited)
                    first = position
                    if mark[-1] != ")":
                        unclosed[label].append((draft, first))
                        continue
                else:
                    label = mark[:-1]
                    if not unclosed[label]:
                        raise self._error(line, f"{mark} closes no mention. Open it earlier in the same sentence.")
                    draft, first = unclosed[label].pop()
                draft.nodes += ids[first : position + 1]
                draft.parts_read += 1
                if label[-1] == "]" and (part := _PART.fullmatch(label)) and int(part[2]) < int(part[3]):
                    awaited[f"{part[1]}[{int(part[2]) + 1}/{part[3]}]"].append(draft)
        for label, stack in unclosed.items():
            if stack:
                raise self._error(stack[0][0].line, f"the mention {label} is not closed in its sentence. Add {label}).")
        for label, waiting in awaited.items():
            if waiting:
                raise self._error(waiting[0].line, f"the part {label} is missing. Add it in the same sentence.")
        for draft in drafts:
            self._mentions[draft.entity].append(self._finish(draft, sentence))

    def entities(self) -> tuple[Entity, ...]:
        for entity, line in self._linked_at.items():
            if entity not in self._mentions:
                raise self._error(line, f"the link names {entity}, which has no mention in this document. Remove it.")
        return in_text_order(
            Entity(
                entity,
                tuple(sorted(mentions, key=mention_order)),
                self._types.get(entity, ""),
                tuple(self._split_antecedents.get(entity, ())),
            )
            for entity, mentions in self._mentions.items()
        )

    def _open(self, text: str, line: int, drafts: list[_Draft], awaited: dict[str, list[_Draft]]) -> tuple[str, _Draft]:
        if self.fields is None or "eid" not in self.fields:
            raise self._error(line, "Entity is not declared. Add `# global.Entity = eid-etype-head-other` above it.")
        # Surplus hyphens stay in the last field, where they are part of a value.
        values = dict(zip(self.fields, text.split("-", len(self.fields) - 1), strict=False))
        entity = label = values.pop("eid", "")
        if not label:
            raise self._error(line, f"the mention ({text} has no entity id. Add one.")
        if label[-1] == "]" and (part := _PART.fullmatch(label)):
            entity = part[1]
            if part[2] != "1":
                if not awaited[label]:
                    raise self._error(line, f"the part before {label} is missing. Add it in the same sentence.")
                return label, awaited[label].pop()
        entity_type, head = values.pop("etype", ""), values.pop("head", "")
        attributes = [pair.partition(":")[::2] for pair in values.pop("other", "").split(",") if pair]
        if entity_type and self._types.setdefault(entity, entity_type) != entity_type:
            attributes.append(("orig_etype", entity_type))  # an entity has one type; this is udapi's name for another
        if values:
            attributes += [pair for pair in values.items() if pair[1]]
        drafts.append(_Draft(entity, head, tuple(attributes), line))
        return label, drafts[-1]

    def _read_links(self, key: str, value: str, line: int, drafts: list[_Draft]) -> None:
        for text in value.split(","):
            if not (link := _LINK.fullmatch(text)):
                raise self._error(line, f"{key}={value} is malformed. Write links as e1<e2,e3<e2.")
            target, entity, relation = link.groups("")
            self._linked_at.setdefault(target, line)
            self._linked_at.setdefault(entity, line)
            if key != "Bridge":
                if target not in self._split_antecedents[entity]:
                    self._split_antecedents[entity].append(target)
                continue
            own = [draft for draft in drafts if draft.entity == entity]
            if not own:
                raise self._error(line, f"no mention of {entity} starts here. Put Bridge on the mention's first word.")
            next((draft for draft in own if draft.line == line), own[-1]).bridges += (Bridge(target, relation),)

    def _finish(self, draft: _Draft, sentence: int) -> Mention:
        nodes = tuple(draft.nodes if draft.parts_read == 1 else sorted(set(draft.nodes)))
        head = 1
        if not draft.head:
            self._head_left_out = True
        elif draft.head != "1":
            head = int(draft.head) if draft.head.isdecimal() and len(draft.head) < 10 else 0
            if not 1 <= head <= len(nodes):
                problem = f"the head of {draft.entity} is {draft.head!r}. Give a position from 1 to {len(nodes)}."
                raise self._error(draft.line, problem)
            self._head_beyond_first_word = True
        return Mention(sentence, nodes, nodes[head - 1], draft.attributes, draft.bridges)

    def _error(self, line: int, problem: str) -> InputError:
        return InputError(f"{self.source}:{line}: {problem}")
