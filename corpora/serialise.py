"""A document as one line of JSON, exactly: for shards and spools, not for exchange."""

import json

from corpora.document import Bridge, Document, Entity, Mention, MultiwordToken, Node, NodeId, Sentence
from corpora.errors import InputError

VERSION = 1


def document_to_json(document: Document) -> str:
    """Unlike CoNLL-U, this keeps sentences without words, and any set of mentions."""
    record = {
        "version": VERSION,
        "id": document.id,
        "entity_fields": document.entity_fields,
        "declares_entities": document.declares_entities,
        "sentences": [(s.words, s.empty_nodes, s.multiword_tokens, s.comments) for s in document.sentences],
        "entities": [
            (
                entity.id,
                [(m.sentence, m.nodes, m.head, m.attributes, m.bridges) for m in entity.mentions],
                entity.type,
                entity.split_antecedents,
            )
            for entity in document.entities
        ],
    }
    return json.dumps(record, separators=(",", ":"), check_circular=False)


def document_from_json(line: str) -> Document:
    record = json.loads(line)
    if record["version"] > VERSION:
        raise InputError(f"A stored document has format {record['version']}, not {VERSION}. Upgrade coref-projection.")
    sentences = (
        Sentence(_nodes(words), _nodes(empty_nodes), tuple(map(MultiwordToken._make, tokens)), tuple(comments))
        for words, empty_nodes, tokens, comments in record["sentences"]
    )
    entities = (
        Entity(name, tuple(_mention(*mention) for mention in mentions), entity_type, tuple(antecedents))
        for name, mentions, entity_type, antecedents in record["entities"]
    )
    fields = tuple(record["entity_fields"])
    return Document(record["id"], tuple(sentences), tuple(entities), fields, record["declares_entities"])


def _nodes(rows: list[list]) -> tuple[Node, ...]:
    for row in rows:
        row[0] = NodeId._make(row[0])
    return tuple(map(Node._make, rows))


def _mention(sentence: int, nodes: list, head: list, attributes: list, bridges: list) -> Mention:
    pairs = tuple((key, value) for key, value in attributes)
    return Mention(sentence, tuple(map(NodeId._make, nodes)), NodeId(*head), pairs, tuple(map(Bridge._make, bridges)))
