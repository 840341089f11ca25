"""One-sentence documents in a short notation."""

from corpora import Document, Entity, Mention, Node, NodeId, Sentence


def node_id(text):
    return NodeId(*map(int, text.split(".")))


def mention(text):
    """`2-4` is a range of words, `2,2.1,5` a list of nodes, and `@3` names a head other than the first node."""
    span, _, head = text.partition("@")
    first, dash, last = span.partition("-")
    nodes = tuple(map(NodeId, range(int(first), int(last) + 1)) if dash else map(node_id, span.split(",")))
    return Mention(0, nodes, node_id(head) if head else nodes[0])


def document(*entities, zeros=None, tags="_ " * 9, id="d"):
    """An entity is its mentions, with spaces between. `zeros` maps each empty node to its DEPS."""
    words = tuple(Node(NodeId(i), f"w{i}", upos=tag) for i, tag in enumerate(tags.split(), 1))
    empty_nodes = tuple(Node(node_id(position), "_", deps=deps) for position, deps in (zeros or {}).items())
    chains = tuple(Entity(f"e{i}", tuple(map(mention, entity.split()))) for i, entity in enumerate(entities, 1))
    return Document(id, (Sentence(words, empty_nodes),), chains)
