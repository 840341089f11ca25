"""OntoNotes' own `.coref` and `.parse` files, after Taji & Zeman, "Towards Adding Arabic to CorefUD"."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from corpora.brackets import mention_order
from corpora.constituents import NULL_TAG, Leaf, Tree, is_arabic, read_trees
from corpora.document import Document, Entity, Mention, Node, NodeId, Sentence
from corpora.errors import InputError
from corpora.files import plain_name, read_lines
from corpora.sentences import NO_SPACE_AFTER, clean_form, document_from_sentences, part_id, unescape_treebank
from corpora.spans import CUT, with_unique_spans

# The files are SGML, with bare ampersands, so an XML parser would refuse them.
_TAG = re.compile(r"(</?(?:DOC|TEXT|COREF)\b[^<>]*>)")
_ATTRIBUTE = re.compile(r'\b(\w+)="([^"]*)"')
_ZERO = re.compile(r"(?:\*|\*pro\*)(?:-\d+)?")
_ESCAPES = {"-AMP-": "&", "-LAB-": "<", "-RAB-": ">"}
_KEPT_ATTRIBUTES = {"SUBTYPE": "appos", "S_OFF": "start_offset", "E_OFF": "end_offset"}


@dataclass(slots=True)
class _Markable:
    """A COREF element. Its tokens are counted through the part, null elements included."""

    attributes: dict[str, str]
    line: int
    start: int
    end: int = 0


@dataclass(slots=True)
class _Part:
    """A TEXT element, the unit within which OntoNotes annotates coreference."""

    id: str
    lines: list[tuple[int, list[str]]] = field(default_factory=list)  # each sentence's line number and tokens
    markables: list[_Markable] = field(default_factory=list)


def read_ontonotes(lines: Iterable[str], path: Path) -> Iterator[Document]:
    """A document for each part of a `.coref` file. The `.parse` file must lie beside it."""
    name = plain_name(path)
    parse_path = path.with_name(f"{name.stem}.parse{path.name.removeprefix(name.name)}")
    if not parse_path.is_file():
        raise InputError(f"{parse_path} is missing. Put it beside {path.name}: it tells words from null elements.")
    parts = list(_parts(lines, path))
    tokens = [token for part in parts for _, sentence in part.lines for token in sentence]
    trees = read_trees(read_lines(parse_path), str(parse_path), sum(map(is_arabic, tokens)) > len(tokens) / 4)
    for part in parts:
        matched = [_matching_tree(next(trees, None), line, words, path, parse_path) for line, words in part.lines]
        yield _document(part, matched)


def _parts(lines: Iterable[str], path: Path) -> Iterator[_Part]:
    name, part, position = plain_name(path).stem, None, 0
    unclosed: list[_Markable] = []
    for number, line in enumerate(lines, 1):
        tokens: list[str] = []
        for piece in _TAG.split(line):
            attributes = dict(_ATTRIBUTE.findall(piece))
            if piece.startswith("<DOC"):
                name = attributes.get("DOCNO", name).partition("@")[0]
            elif piece.startswith("<TEXT"):
                part, position = _Part(part_id(name, attributes.get("PARTNO", ""))), 0
            elif piece.startswith("</DOC") or not piece.strip():
                continue
            elif part is None:
                raise InputError(f'{path}:{number}: this is outside any part. Add <TEXT PARTNO="000"> above it.')
            elif piece.startswith("<COREF"):
                if not attributes.get("ID"):
                    raise InputError(f'{path}:{number}: {piece} names no chain. Add ID="...".')
                unclosed.append(_Markable(attributes, number, position))
            elif piece.startswith("</COREF"):
                if not unclosed:
                    raise InputError(f"{path}:{number}: </COREF> closes nothing. Remove it, or add its opening tag.")
                unclosed[-1].end = position
                part.markables.append(unclosed.pop())
            elif piece.startswith("</TEXT"):
                if unclosed:
                    raise InputError(f"{path}:{unclosed[-1].line}: a <COREF> is never closed. Add </COREF>.")
                yield part
                part = None
            else:
                if not tokens:
                    part.lines.append((number, tokens))
                tokens += piece.split()
                position += len(piece.split())
    if part is not None:
        raise InputError(f"{path}: the last part has no </TEXT>. Check that the file is whole.")


def _matching_tree(tree: Tree | None, line: int, tokens: list[str], path: Path, parse_path: Path) -> Tree:
    if tree is None:
        raise InputError(f"{path}:{line}: {parse_path} has no tree for this sentence. Check that the file is whole.")
    if len(tree.leaves) != len(tokens):
        raise InputError(
            f"{path}:{line} has {len(tokens)} tokens, but its tree at {parse_path}:{tree.line} has "
            f"{len(tree.leaves)}. Take both files from the same release."
        )
    return tree


def _document(part: _Part, trees: list[Tree]) -> Document:
    sentences: list[Sentence] = []
    places: list[tuple[int, NodeId, Leaf] | None] = []  # for each token; None for one that goes
    for (_, tokens), tree in zip(part.lines, trees, strict=True):
        nodes = list(_nodes(tokens, tree.leaves))
        places += [node and (len(sentences), node.id, leaf) for node, leaf in zip(nodes, tree.leaves, strict=True)]
        if kept := [node for node in nodes if node]:
            words, empty_nodes = (tuple(n for n in kept if bool(n.id.empty) == empty) for empty in (False, True))
            sentences.append(Sentence(words, empty_nodes))
    chains = defaultdict[tuple[bool, str], list[Mention]](list)
    for markable in part.markables:
        if inside := [place for place in places[markable.start : markable.end] if place]:
            chain = markable.attributes.get("TYPE") == "APPOS", re.sub(r"\W", "_", markable.attributes["ID"])
            chains[chain].append(_mention(markable, inside))
    entities = (
        Entity(("a" if is_apposition else "e") + name, tuple(sorted(mentions, key=mention_order)))
        for (is_apposition, name), mentions in sorted(chains.items())  # IDENT first, so that it keeps a shared span
    )
    return with_unique_spans(Document(part.id, document_from_sentences(sentences, part.id).sentences, tuple(entities)))


def _nodes(tokens: list[str], leaves: list[Leaf]) -> Iterator[Node | None]:
    """A word for each overt token, an empty node for `*` and `*pro*`, and None for other null elements."""
    overt = [token for token, leaf in zip(tokens, leaves, strict=True) if leaf.tag != NULL_TAG]
    last = NodeId(0)
    for token, leaf in zip(tokens, leaves, strict=True):
        if leaf.tag != NULL_TAG:
            last = NodeId(leaf.number)
            yield _word(last, token, overt[leaf.number] if leaf.number < len(overt) else None, leaf.tag)
        elif _ZERO.fullmatch(leaf.form) and leaf.governor:
            last = NodeId(last.word, last.empty + 1)
            yield Node(last, "_", upos="PRON", deps=f"{leaf.governor.number}:{leaf.relation}")
        else:
            yield None


def _word(node_id: NodeId, token: str, following: str | None, tag: str) -> Node:
    """Arabic marks the seam between a clitic and its host with hyphens, which are not in the text."""
    form = unescape_treebank(token)
    for escape, character in _ESCAPES.items():
        form = form.replace(escape, character)
    is_joined = following is not None and (
        (is_arabic(token) and token.endswith("-")) or (is_arabic(following) and following.startswith("-"))
    )
    form = clean_form(form.strip("-") if is_arabic(form) else form)
    return Node(node_id, form, xpos=tag, misc=NO_SPACE_AFTER if is_joined else "_")


def _mention(markable: _Markable, places: list[tuple[int, NodeId, Leaf]]) -> Mention:
    sentence = places[0][0]
    leaves = {node: leaf for index, node, leaf in places if index == sentence}
    head = min(leaves, key=lambda node: (node.empty > 0, leaves[node].depth))
    attributes = [(_KEPT_ATTRIBUTES[k], v.lower()) for k, v in markable.attributes.items() if k in _KEPT_ATTRIBUTES]
    if beyond := sum(index != sentence and not node.empty for index, node, _ in places):
        attributes.append((CUT, str(beyond)))
    return Mention(sentence, tuple(leaves), head, tuple(attributes))
