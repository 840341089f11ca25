"""Small documents written by hand, and the two oracles: the UD validator and udapi."""

import gc
import io
from contextlib import contextmanager
from dataclasses import replace
from functools import cache

import udapi
from udapi.block.corefud.movehead import MoveHead
from udtools import Validator

from corpora import Entity, Mention, NodeId, format_conllu

HEADER = "# newdoc id = d\n# global.Entity = eid-etype-head-other\n"


def as_singletons(document):
    mentions = (mention for entity in document.entities for mention in entity.mentions)
    return replace(document, entities=tuple(Entity(f"e{number}", (m,)) for number, m in enumerate(mentions)))


def conllu(*miscs, header=HEADER):
    """One sentence of flat syntax, with a word for each MISC value."""
    rows = [
        f"{n}\tw{n}\t_\tX\t_\t_\t{int(n > 1)}\t{'dep' if n > 1 else 'root'}\t_\t{misc}\n"
        for n, misc in enumerate(miscs, 1)
    ]
    text = " ".join(f"w{n}" for n in range(1, len(miscs) + 1))
    return f"{header}# sent_id = s1\n# text = {text}\n{''.join(rows)}\n"


def columns(text):
    """Lines with their spaces turned into tabs, except in comments. A tilde is a space."""
    lines = (line if line.startswith("#") else "\t".join(line.split()).replace("~", " ") for line in text.splitlines())
    return "\n".join(lines).lstrip("\n") + "\n\n"


def mention(*words, head=None, sentence=0, **fields):
    nodes = tuple(NodeId(*map(int, str(word).split("."))) for word in words)
    return Mention(sentence, nodes, nodes[words.index(head)] if head else nodes[0], **fields)


def entity(name, *mentions, **fields):
    return Entity(name, mentions, **fields)


def chains(document):
    """Each entity's mentions as text, with an empty node as its id."""

    def text(found):
        words = document.sentences[found.sentence].words
        return " ".join(str(node) if node.empty else words[node.word - 1].form for node in found.nodes)

    return {entity.id: [text(found) for found in entity.mentions] for entity in document.entities}


@cache
def _validator():
    return Validator(lang="ud", level=2, check_coref=True, output=None)


def validator_errors(documents):
    state = _validator().validate_file_handle(io.StringIO(format_conllu(documents)))
    _validator().validate_end(state)
    return [f"{incident.testid}: {incident.message}" for incident in state.error_tracker if incident.is_error()]


@contextmanager
def _without_collection():
    """udapi ends every read with a full garbage collection, which is slow once torch is loaded."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def udapi_mentions(text, move_heads=False):
    """What udapi sees: each mention's entity, nodes and head."""
    document = udapi.Document()
    with _without_collection():
        document.from_conllu_string(text)
    if move_heads:
        MoveHead(bugs="").process_document(document)
    return sorted(
        (found.entity.eid, [str(word.ord) for word in found.words], str(found.head.ord))
        for found in document.coref_mentions
    )


def our_mentions(document):
    return sorted((e.id, list(map(str, m.nodes)), str(m.head)) for e in document.entities for m in e.mentions)
