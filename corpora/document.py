"""The document model that every package shares: plain, immutable, picklable data."""

from dataclasses import dataclass
from typing import NamedTuple

PLACEHOLDER_COMMENT = "# tree = placeholder"

Attributes = tuple[tuple[str, str], ...]


class NodeId(NamedTuple):
    """A CoNLL-U id, which sorts in word order: word 3 is (3, 0), and the empty node 3.1 is (3, 1)."""

    word: int
    empty: int = 0

    def __str__(self) -> str:
        return f"{self.word}.{self.empty}" if self.empty else str(self.word)


class Node(NamedTuple):
    """A word or an empty node, with its CoNLL-U columns. `misc` holds no Entity, Bridge or SplitAnte."""

    id: NodeId
    form: str
    lemma: str = "_"
    upos: str = "_"
    xpos: str = "_"
    feats: str = "_"
    head: int | None = None
    deprel: str = "_"
    deps: str = "_"
    misc: str = "_"

    @property
    def dependencies(self) -> list[tuple[NodeId, str]]:
        """The parents and relations in DEPS."""
        edges = (edge.partition(":") for edge in self.deps.split("|") if edge != "_")
        return [(NodeId(*map(int, parent.split("."))), relation) for parent, _, relation in edges]


class MultiwordToken(NamedTuple):
    """A surface token, such as `im`, that stands for the words `first` to `last`."""

    first: int
    last: int
    form: str
    feats: str = "_"
    misc: str = "_"


@dataclass(frozen=True, slots=True)
class Sentence:
    """`comments` are whole lines, without `newdoc` and `global.Entity`. A blank line of parallel text has no words."""

    words: tuple[Node, ...]
    empty_nodes: tuple[Node, ...] = ()
    multiword_tokens: tuple[MultiwordToken, ...] = ()
    comments: tuple[str, ...] = ()

    @property
    def forms(self) -> list[str]:
        return [word.form for word in self.words]

    @property
    def nodes(self) -> list[Node]:
        """Words and empty nodes, in word order."""
        return sorted(self.words + self.empty_nodes) if self.empty_nodes else list(self.words)

    @property
    def has_tree(self) -> bool:
        """Whether HEAD and DEPREL hold real syntax."""
        return (
            PLACEHOLDER_COMMENT not in self.comments
            and all(word.head is not None for word in self.words)
            and any(word.deprel not in ("_", "dep") for word in self.words)
        )

    def comment(self, key: str) -> str | None:
        """The value of the comment `# key = value`."""
        for line in self.comments:
            name, equals, value = line[1:].partition("=")
            if equals and name.strip() == key:
                return value.strip()
        return None


class Bridge(NamedTuple):
    """A bridging link from a mention to the entity with the id `target`."""

    target: str
    relation: str = ""


@dataclass(frozen=True, slots=True)
class Mention:
    """`nodes` are sorted, and include the empty nodes inside the span. A gap makes the mention discontinuous."""

    sentence: int  # an index into Document.sentences
    nodes: tuple[NodeId, ...]
    head: NodeId
    attributes: Attributes = ()  # the pairs of the `other` field, and any further fields of global.Entity
    bridges: tuple[Bridge, ...] = ()

    @property
    def is_zero(self) -> bool:
        return self.head.empty > 0


@dataclass(frozen=True, slots=True)
class Entity:
    """Mentions of one thing, in text order. Ids are scoped to the document."""

    id: str
    mentions: tuple[Mention, ...]
    type: str = ""
    split_antecedents: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Document:
    id: str
    sentences: tuple[Sentence, ...]
    entities: tuple[Entity, ...] = ()
    entity_fields: tuple[str, ...] = ("eid", "etype", "head", "other")  # as declared in global.Entity
    declares_entities: bool = True  # False for a treebank, which gets no global.Entity until it has entities

    @property
    def has_heads(self) -> bool:
        """False where the file names no mention heads, so that the first word stands in."""
        return "head" in self.entity_fields

    @property
    def word_count(self) -> int:
        return sum(len(sentence.words) for sentence in self.sentences)
