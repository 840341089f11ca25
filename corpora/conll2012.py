"""The column format of the CoNLL-2012 shared task, and CORBON 2017's dialect of it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, count, groupby

from corpora.brackets import Bracket, bracket_marks
from corpora.document import Document, Node, NodeId, Sentence
from corpora.errors import InputError
from corpora.sentences import clean_form, document_from_sentences, part_id, unescape_treebank
from corpora.spans import Range, ranges_of, with_ranges

BEGIN = re.compile(r"#\s*begin document\s*(?:\((.*)\)|([^;]*))(?:;\s*part\s+(\d{1,9}))?", re.IGNORECASE)
_END = re.compile(r"#\s*end document\s*\ufeff?", re.IGNORECASE)
_MARK = re.compile(r"(\(?)(\w+)(\)?)\|?")
_MARKS = re.compile(r"(?:\(?\w++\)?\|?)+")
_PART = re.compile(r"(.*)-part(\d{3,})")
_BLANKS = ("-", "_", "*", "")
_FULL_WIDTH = 12  # document, part, number, word, tag, parse, lemma, frameset, sense, speaker, entity, coreference

_Row = tuple[int, list[str]]  # a line's number and its columns


def read_conll2012(lines: Iterable[str], source: str, default_id: str) -> Iterator[Document]:
    """CORBON calls every document `__`, so those get `default_id`."""
    name: str | None = None
    rows: list[_Row] = []
    default_ids = chain([default_id], (f"{default_id}-{number}" for number in count(2)))
    for number, line in enumerate(lines, 1):
        line = line.strip(" \t\ufeff")
        if end := _END.match(line):
            if name is not None:
                yield _document(name, rows, source)
            name, rows = None, []
            line = line[end.end() :]  # CORBON's files have no final newline, so joined ones go on in the same line
        if begin := BEGIN.match(line):
            if name is not None:
                raise InputError(f"{source}:{number}: the previous document is open. Add `#end document` above.")
            name = (begin[1] or begin[2] or "").strip()
            name = part_id(name if name.strip("_") else next(default_ids), begin[3] or "")
        elif line.startswith("#"):
            continue
        elif name is not None:
            columns = line.split("\t") if "\t" in line else [column for column in line.split(" ") if column]
            if len(columns) == 2 and name.startswith(columns[0]):  # the reference scorer's files may have no words
                columns = ["0", "_", columns[1]]
            rows.append((number, columns))
        elif line:
            raise InputError(f"{source}:{number}: a word outside any document. Add `#begin document (name);` above.")
    if name is not None:
        raise InputError(f"{source}: the document {name!r} has no `#end document`. Check that the file is whole.")


def _document(name: str, rows: list[_Row], source: str) -> Document:
    blocks = [list(block) for filled, block in groupby(rows, key=lambda row: bool(row[1])) if filled]
    document = document_from_sentences((_sentence(block, source) for block in blocks), name)
    return with_ranges(document, _clusters([row for block in blocks for row in block], source))


def _sentence(rows: list[_Row], source: str) -> Sentence:
    # CORBON has the word's number and then the word. The shared task has the document and its part before them.
    is_full = all(len(columns) >= 5 and columns[1].isdecimal() and columns[2].isdecimal() for _, columns in rows)
    words, speaker = [], "-"
    for number, (line, columns) in enumerate(rows, 1):
        if not is_full and (len(columns) < 3 or not columns[0].isdecimal()):
            line = next((line for line, other in rows if len(other) != len(columns) or len(other) < 3), line)
            raise InputError(
                f"{source}:{line}: these are not CoNLL-2012 columns. Give the document, the part, "
                "the word's number and the word, and put the coreference last."
            )
        word = Node(NodeId(number), clean_form(unescape_treebank(columns[3 if is_full else 1])))
        if is_full and len(columns) >= _FULL_WIDTH:
            tag, parse, lemma, _, _, speaker, named_entity = columns[4:11]
            misc = [f"{key}={value}" for key, value in (("NE", named_entity), ("Parse", parse)) if value not in _BLANKS]
            lemma, tag = ("_" if value in _BLANKS else value for value in (lemma, tag))
            word = word._replace(lemma=lemma, xpos=tag, misc="|".join(misc) or "_")
        words.append(word)
    return Sentence(tuple(words), comments=() if speaker in _BLANKS else (f"# speaker = {speaker}",))


def _clusters(rows: list[_Row], source: str) -> dict[str, list[Range]]:
    clusters = defaultdict[str, list[Range]](list)
    unclosed = defaultdict[str, list[int]](list)
    for position, (line, columns) in enumerate(rows):
        marks = columns[-1].strip()
        if marks in _BLANKS:
            continue
        if not _MARKS.fullmatch(marks):
            raise InputError(
                f"{source}:{line}: {marks!r} is not coreference. Write (1), (1, 1) or - in the last column."
            )
        for opening, label, closing in _MARK.findall(marks):
            name = f"e{label}" if label.isdecimal() else label
            if opening:
                unclosed[name].append(position)
            elif not unclosed[name]:  # CORBON repeats the bare number on the words inside a mention
                raise InputError(f"{source}:{line}: {label}{closing} is in no open mention. Add ({label} before it.")
            if closing:
                clusters[name].append((unclosed[name].pop(), position))
    for name, starts in unclosed.items():
        if starts:
            raise InputError(f"{source}:{rows[starts[0]][0]}: a mention of {name} is never closed. Add its bracket.")
    return clusters


def format_conll2012(document: Document, lossy: bool = False) -> str:
    """One document in the shared task's twelve columns."""
    name, part = found.groups() if (found := _PART.fullmatch(document.id)) else (document.id or "document", "000")
    name = " ".join(name.split())
    clusters = ranges_of(document, lossy)
    is_numbered = all(re.fullmatch(r"e[0-9]+", entity) for entity in clusters)
    labels = [entity[1:] if is_numbered else str(number) for number, entity in enumerate(clusters)]
    brackets = [
        Bracket(first, last, label, label)
        for label, ranges in zip(labels, clusters.values(), strict=True)
        for first, last in ranges
    ]
    marks = bracket_marks(brackets, f"document {document.id!r}")
    lines = [f"#begin document ({name}); part {part}"]
    label = name.replace(" ", "_").lstrip("#") or "-"  # a line that starts with # is a comment
    position = 0
    for sentence in (sentence for sentence in document.sentences if sentence.words):
        speaker = (sentence.comment("speaker") or "-").replace(" ", "_")
        for number, word in enumerate(sentence.words):
            misc = dict(item.partition("=")[::2] for item in word.misc.split("|"))
            tag, lemma = ("-" if value == "_" else value for value in (word.xpos, word.lemma))
            columns = [label, str(int(part)), str(number), word.form, tag, misc.get("Parse", "*"), lemma, "-", "-"]
            lines.append("\t".join([*columns, speaker, misc.get("NE", "*"), "|".join(marks.get(position, "-"))]))
            position += 1
        lines.append("")
    return "\n".join([*lines, "#end document", ""])
