"""The three arguments that languages drop, and how they show in a UD tree."""

RELATION_OF = {"subject": "nsubj", "object": "obj", "possessor": "nmod:poss"}
ARGUMENTS = tuple(RELATION_OF)


def argument_of(relation: str) -> str | None:
    if relation.startswith("nsubj"):
        return "subject"
    if relation.startswith("obj"):
        return "object"
    return "possessor" if relation.endswith(":poss") or relation in ("nmod:att", "nmod:gen") else None
