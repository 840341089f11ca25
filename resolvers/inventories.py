"""The classes that every model predicts. Stored weights depend on their order."""

from corpora import Node

# UPOS, with the one feature that projection needs to know. The more specific class comes first.
WORD_CLASSES = [
    ("VERB", "VerbForm=Fin"),
    ("AUX", "VerbForm=Fin"),
    ("PRON", "PronType=Rel"),
    ("PRON", "Reflex=Yes"),
    ("PRON", "Poss=Yes"),
    ("PRON", "PronType=Prs"),
    *(
        (upos, "_")
        for upos in (
            *("ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM"),
            *("PART", "PRON", "PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X"),
        )
    ),
]
RELATIONS = [
    *("acl", "acl:relcl", "advcl", "advmod", "amod", "appos", "aux", "case", "cc", "ccomp", "clf", "compound", "conj"),
    *("cop", "csubj", "dep", "det", "discourse", "dislocated", "expl", "fixed", "flat", "goeswith", "iobj", "list"),
    *("mark", "nmod", "nmod:poss", "nsubj", "nummod", "obj", "obl", "orphan", "parataxis", "punct", "reparandum"),
    *("root", "vocative", "xcomp"),
]
ENTITY_TYPES = [
    *("abstract", "animal", "event", "number", "object", "organization"),
    *("other", "person", "place", "plant", "substance", "time"),
]
ZEROS_PER_WORD = 2
MAX_ZERO_RELATIONS = 32
MAX_ZERO_OFFSET = 8  # how far from its parent an empty node is placed, at most


def word_class(word: Node) -> int | None:
    features = {"_", *word.feats.split("|")}
    return next(
        (i for i, (upos, feature) in enumerate(WORD_CLASSES) if upos == word.upos and feature in features), None
    )


def relation_class(deprel: str) -> int | None:
    """A subtype that has no class of its own counts as its universal relation."""
    return next((RELATIONS.index(name) for name in (deprel, deprel.partition(":")[0]) if name in RELATIONS), None)
