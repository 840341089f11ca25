"""CoNLL-U lines, with or without CorefUD's coreference, into documents."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain

from corpora.document import Document, MultiwordToken, Node, NodeId, Sentence
from corpora.entity_reader import COREFERENCE_KEYS, STANDARD_FIELDS, EntityReader, parse_fields
from corpora.errors import InputError
from corpora.files import split_lines

_NEWDOC = re.compile(r"#\s*newdoc(?:\s+id\s*=?|\s|$)(.*)")
_DECLARATION = re.compile(r"#\s*global\.Entity\s*=\s*(\S+)\s*")
_RANGE = re.compile(r"(\d{1,9})-(\d{1,9})")
_EMPTY_ID = re.compile(r"(\d{1,9})\.([1-9]\d{0,8})")
_DEPS = re.compile(r"_|\d+(\.\d+)?:[^|]*(\|\d+(\.\d+)?:[^|]*)*")

# Looking up the usual ids and heads is several times as fast as building them.
_WORD_IDS = {str(number): NodeId(number) for number in range(1, 256)}
_HEADS: dict[str, int | None] = {"_": None} | {str(number): number for number in range(256)}


@dataclass(slots=True)
class _Block:
    """One sentence as it stands in the file."""

    line: int
    words: list[Node] = field(default_factory=list)
    empty_nodes: list[Node] = field(default_factory=list)
    multiword_tokens: list[MultiwordToken] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    annotations: list[tuple[int, int, str]] = field(default_factory=list)
    newdoc: str | None = None
    fields: tuple[str, ...] | None = None


def parse_conllu(text: str) -> list[Document]:
    """The documents of a CoNLL-U string."""
    return list(read_conllu(split_lines(text), "<text>"))


def read_conllu(lines: Iterable[str], source: str) -> Iterator[Document]:
    """One document at a time. A document that `# newdoc` does not name has the empty id."""
    name, declared = "", False
    sentences: list[Sentence] = []
    reader = EntityReader(source, None)
    for block in _blocks(lines, source):
        if block.newdoc is not None:
            if sentences:
                yield _document(name, sentences, reader, declared)
            name, declared, sentences, reader = block.newdoc, False, [], EntityReader(source, reader.fields)
        if block.fields:
            reader.fields, declared = block.fields, True
        sentence = Sentence(
            tuple(block.words), tuple(block.empty_nodes), tuple(block.multiword_tokens), tuple(block.comments)
        )
        if block.annotations:
            reader.read_sentence(len(sentences), [node.id for node in sentence.nodes], block.annotations)
        sentences.append(sentence)
    if sentences:
        yield _document(name, sentences, reader, declared)


def _document(name: str, sentences: list[Sentence], reader: EntityReader, declared: bool) -> Document:
    fields = tuple(key for key in reader.fields or STANDARD_FIELDS if key != "head" or reader.names_heads)
    entities = reader.entities()
    return Document(name, tuple(sentences), entities, fields, declared or bool(entities))


def _blocks(lines: Iterable[str], source: str) -> Iterator[_Block]:
    block = _Block(1)
    words, highest_head = block.words, 0
    new_node = tuple.__new__  # skips the Python-level constructor, in the loop that every word passes through
    for number, line in enumerate(chain(lines, [""]), 1):
        columns: list = line.split("\t")
        try:
            node_id = _WORD_IDS.get(columns[0])
            if node_id is None or len(columns) != 10:
                if not line or line.isspace():
                    if words:
                        _check_ends(block, highest_head)
                        yield block
                        block = _Block(number + 1)
                        words, highest_head = block.words, 0
                    continue
                if line.lstrip("\ufeff").startswith("#"):  # joining files leaves a BOM in the middle
                    _read_comment(line.lstrip("\ufeff"), block)
                    continue
                if len(columns) != 10:
                    raise ValueError(f"CoNLL-U has 10 columns, not {len(columns)}. Separate them with single tabs.")
                if not columns[0].isdecimal():
                    _read_range_or_empty_node(columns, number, block)
                    continue
                node_id = NodeId(int(columns[0]))
            if node_id[0] != len(words) + 1:
                raise ValueError(
                    f"expected word {len(words) + 1}, not {node_id}. "
                    "Number words from 1, and end each sentence with an empty line."
                )
            columns[0] = node_id
            head = columns[6] = _HEADS[columns[6]] if columns[6] in _HEADS else _parse_head(columns[6])
            if head and head > highest_head:
                highest_head = head
            if "=" in columns[9]:
                columns[9] = _take_coreference(columns[9], number, block)
            words.append(new_node(Node, columns))
        except ValueError as error:
            raise InputError(f"{source}:{number}: {error}") from None
    if block.comments or block.empty_nodes or block.multiword_tokens:
        raise InputError(f"{source}:{block.line}: the last sentence has no words. Check that the file is whole.")


def _read_comment(line: str, block: _Block) -> None:
    if block.words:
        raise ValueError("a comment follows a word. End the sentence with an empty line first.")
    if newdoc := _NEWDOC.match(line):
        block.newdoc = newdoc[1].strip()
    elif declaration := _DECLARATION.fullmatch(line):
        block.fields = parse_fields(declaration[1])
    else:
        block.comments.append(line)


def _read_range_or_empty_node(columns: list[str], number: int, block: _Block) -> None:
    name, form, lemma, upos, xpos, feats, _, deprel, deps, misc = columns
    if span := _RANGE.fullmatch(name):
        first, last = int(span[1]), int(span[2])
        if first != len(block.words) + 1 or last < first:
            raise ValueError(f"the multiword token {name} is out of place. Put it just before its first word.")
        if any(item.startswith(COREFERENCE_KEYS) for item in misc.split("|")):
            raise ValueError("a multiword token cannot hold coreference. Move the annotation to its words.")
        block.multiword_tokens.append(MultiwordToken(first, last, form, feats, misc))
    elif empty := _EMPTY_ID.fullmatch(name):
        node_id = NodeId(int(empty[1]), int(empty[2]))
        if node_id.word != len(block.words) or (block.empty_nodes and block.empty_nodes[-1].id >= node_id):
            raise ValueError(f"the empty node {name} is out of place. Put it, in order, after word {node_id.word}.")
        if not _DEPS.fullmatch(deps):
            raise ValueError(f"DEPS is {deps!r}. Write parent:relation, as in 2:nsubj.")
        misc = _take_coreference(misc, number, block)
        block.empty_nodes.append(Node(node_id, form, lemma, upos, xpos, feats, None, deprel, deps, misc))
    else:
        raise ValueError(f"{name!r} is not a CoNLL-U id. Write it as 3, 3-4 or 3.1.")


def _parse_head(text: str) -> int:
    if not text.isdecimal():
        raise ValueError(f"HEAD is {text!r}. Write the number of a word, 0 or _.")
    return int(text)


def _take_coreference(misc: str, number: int, block: _Block) -> str:
    """Moves the coreference items of the next node to the block, and returns the rest of its MISC."""
    if "Entity=" not in misc and "Bridge=" not in misc and "Split" not in misc:
        return misc
    position = len(block.words) + len(block.empty_nodes)
    kept, start = [], len(block.annotations)
    for item in misc.split("|"):
        if item.startswith("Entity="):
            block.annotations.insert(start, (position, number, item.rstrip()))
        elif item.startswith(COREFERENCE_KEYS):
            block.annotations.append((position, number, item.rstrip()))
        else:
            kept.append(item)
    return "|".join(kept) or "_"


def _check_ends(block: _Block, highest_head: int) -> None:
    highest = max([highest_head, *(token.last for token in block.multiword_tokens)])
    if highest > len(block.words):
        raise ValueError(
            f"the sentence from line {block.line} has {len(block.words)} words, but refers to word {highest}. "
            "Check its HEAD column, and that the file is whole."
        )
