"""What coreference needs from a Penn-style tree: the heads of phrases, and the governors of null elements.

Heads are content words, as in UD: the main verb or the predicate, and the noun after a preposition.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from corpora.errors import InputError

NULL_TAG = "-NONE-"

_TREE_TOKEN = re.compile(r"[()]|[^()\s]+")
_ARABIC = re.compile("[\u0621-\u064a]")
_NOUN = re.compile(r"NN|NML|NX|PRP$|NOUN|DET\+NOUN|PRON|ABBREV")
_VERB = re.compile(r"VB|MD|[PIC]V|.*VERB")
_CLAUSE = re.compile(r"(?:S|SQ|SINV|SBAR|SBARQ)$")
_MODIFIER = re.compile(r"JJ|RB|ADJ|ADV|DET\+ADJ|CD|QP")
_FUNCTION_WORD = re.compile(r"\W|PUNC|HYPH|CC|CONJ|IN$|TO$|PREP|SUB_CONJ|PRT|POS$|DT$")
_PREDICATE = re.compile("PRD$")
_VERB_PHRASE = re.compile("VP$")
_NOUN_PHRASE = re.compile("(?:WH)?NP$")
_ANY = re.compile("")

_RELATIONS = {"SBJ": "nsubj", "OBJ": "obj", "DTV": "iobj", "TPC": "dislocated"}


@dataclass(slots=True)
class Leaf:
    tag: str
    form: str
    depth: int  # of the highest phrase that it heads
    governor: "Leaf | None" = None  # of a null element
    relation: str = "dep"
    number: int = 0  # among the sentence's overt words, from 1


@dataclass(slots=True)
class Tree:
    line: int
    leaves: list[Leaf]


@dataclass(slots=True)
class _Phrase:
    label: str = ""
    children: list["_Phrase"] = field(default_factory=list)
    head: Leaf | None = None  # None in a phrase of null elements only
    nulls: list[Leaf] = field(default_factory=list)  # those that have no governor yet

    @property
    def kinds(self) -> list[str]:
        """The category, and then the function tags: NP and SBJ in NP-SBJ-1."""
        return re.split(r"(?<=\w)[-=]", self.label)


def is_arabic(text: str) -> bool:
    return _ARABIC.search(text) is not None


def read_trees(lines: Iterable[str], source: str, head_first: bool) -> Iterator[Tree]:
    """`head_first` is for Arabic, where a noun comes before its modifiers."""
    stack: list[_Phrase] = []
    tree, words = Tree(0, []), 0
    for number, line in enumerate(lines, 1):
        for token in _TREE_TOKEN.findall(line):
            if token == "(":
                if not stack:
                    tree, words = Tree(number, []), 0
                stack.append(_Phrase())
            elif not stack:
                raise InputError(f"{source}:{number}: {token!r} is outside any tree. Check the brackets above it.")
            elif token == ")":
                phrase = stack.pop()
                _close(phrase, len(stack), head_first)
                if stack:
                    stack[-1].children.append(phrase)
                else:
                    yield tree
            elif not stack[-1].label:
                stack[-1].label = token
            else:
                leaf = Leaf(stack[-1].label, token, len(stack))
                tree.leaves.append(leaf)
                if leaf.tag == NULL_TAG:
                    stack[-1].nulls.append(leaf)
                else:
                    stack[-1].head = leaf
                    leaf.number = words = words + 1
    if stack:
        raise InputError(f"{source}:{tree.line}: this tree is never closed. Check that the file is whole.")


def _close(phrase: _Phrase, depth: int, head_first: bool) -> None:
    overt = [child for child in phrase.children if child.head]
    if overt:
        phrase.head = _head_child(phrase.kinds[0], overt, head_first).head
    if phrase.head is None:
        phrase.nulls += [leaf for child in phrase.children for leaf in child.nulls]
    else:
        phrase.head.depth = depth
        for child in phrase.children:
            for leaf in child.nulls:
                leaf.governor, leaf.relation = phrase.head, _relation(child, phrase)
    phrase.children = []


def _head_child(category: str, children: list[_Phrase], head_first: bool) -> _Phrase:
    if category in ("NP", "NML", "NX", "WHNP"):
        preferences = [_NOUN, _NOUN_PHRASE, _MODIFIER]
        if not head_first:  # the last noun of the first conjunct, or of what precedes a comma
            breaks = (at for at, child in enumerate(children) if at and child.label in ("CC", ","))
            first = children[: next(breaks, None)]
            nouns = [child for child in first if _NOUN.match(child.kinds[0])]
            if nouns:
                return nouns[-1]
    elif category in ("PP", "WHPP"):
        preferences = [_NOUN_PHRASE, _CLAUSE]
    elif category in ("ADJP", "ADVP", "QP"):
        preferences = [_MODIFIER]
        children = children if head_first else children[::-1]
    else:
        preferences = [_VERB_PHRASE, _PREDICATE, _VERB, _CLAUSE]
    content = [child for child in children if not _FUNCTION_WORD.match(child.label)] or children
    wanted = (child for kind in [*preferences, _ANY] for child in content if any(map(kind.match, child.kinds)))
    return next(wanted)


def _relation(child: _Phrase, parent: _Phrase) -> str:
    category, *functions = child.kinds
    if known := [_RELATIONS[function] for function in functions if function in _RELATIONS]:
        return known[0]
    return {"VP": "obj", "NP": "nmod"}.get(parent.kinds[0], "dep") if category == "NP" else "dep"
