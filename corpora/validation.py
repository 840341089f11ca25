"""The official UD validator with its coreference tests, and the checks that it misses."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from xopen import xopen

from corpora.conllu_reader import read_conllu
from corpora.document import Document, Mention
from corpora.errors import InputError
from corpora.files import read_lines
from corpora.reading import Format, file_format

_Lines = dict[tuple[int, str], int]  # line numbers, by the sentence's index in the file and the node's id


class Problem(NamedTuple):
    line: int  # 0 for the file as a whole
    rule: str
    message: str
    is_error: bool = True


def check_file(path: Path, lang: str = "ud", level: int = 2) -> list[Problem]:
    """The errors and warnings in a CorefUD file, by line."""
    if path.exists() and not path.is_file():
        raise InputError(f"{path} is not a regular file. Checking reads it twice, so save it first.")
    if not any(line.strip() for line in read_lines(path)):
        return [Problem(0, "empty-file", "The file has no sentences.")]
    if file_format(path) is not Format.CONLLU:
        raise InputError(f"{path} is not CoNLL-U. Convert it first, with `project convert`.")
    for _ in read_lines(path):  # bytes that are not text get the usual message, not the validator's traceback
        pass
    problems = _official_problems(path, lang, level)
    reported = {problem.line for problem in problems if problem.is_error}
    problems += [p for p in _further_problems(path) if p.rule != "unreadable" or p.line not in reported]
    return sorted(problems, key=lambda problem: problem.line)


def _official_problems(path: Path, lang: str, level: int) -> list[Problem]:
    from udtools import Validator
    from udtools.state import State

    validator, state = Validator(lang=lang, level=level, check_coref=True, output=None), State()
    stopped = []
    with xopen(path, "rt", encoding="utf-8", threads=0) as file:
        try:
            validator.validate_end(validator.validate_file_handle(file, state))
        except Exception as error:  # it has no error of its own for the files that trip it
            stopped.append(Problem(state.current_line, "validator-stopped", f"The validator stopped: {error!r}."))
    return [Problem(i.lineno, i.testid, i.message, i.is_error()) for i in state.error_tracker] + stopped


def _further_problems(path: Path) -> Iterator[Problem]:
    lines: _Lines = {}
    names: set[str] = set()
    entity_lines: dict[str, int] = {}
    first_sentence = 0
    try:
        for document in read_conllu(_noting_lines(read_lines(path), lines), str(path)):
            if document.id and document.id in names:
                message = f"Another document is also named {document.id!r}, and the official scorer takes them for one."
                yield Problem(lines[first_sentence, "1"], "repeated-document-id", message, is_error=False)
            names.add(document.id)
            yield from _entity_problems(document, first_sentence, lines, entity_lines)
            first_sentence += len(document.sentences)
    except InputError as error:
        number, _, message = str(error).removeprefix(f"{path}:").partition(": ")
        yield Problem(int(number), "unreadable", message)


def _noting_lines(lines: Iterable[str], noted: _Lines) -> Iterator[str]:
    """Passes the lines on, and notes where each sentence and each mention starts."""
    sentence, has_words = 0, False
    for number, line in enumerate(lines, 1):
        node = line.partition("\t")[0]
        if node == "1" or "Entity=" in line:
            noted[sentence, node] = number
        if has_words and not line.strip():
            sentence, has_words = sentence + 1, False
        has_words |= node == "1"
        yield line


def _entity_problems(document: Document, offset: int, lines: _Lines, earlier: dict[str, int]) -> Iterator[Problem]:
    def line_of(mention: Mention) -> int:
        return lines.get((offset + mention.sentence, str(mention.nodes[0])), 0)

    for entity in document.entities:
        line = line_of(entity.mentions[0])
        if earlier.setdefault(entity.id, line) != line:
            message = f"{entity.id} is also in an earlier document (line {earlier[entity.id]}). Rename one of them."
            yield Problem(line, "entity-across-documents", message)
        for mention in entity.mentions:
            if any(bridge.target == entity.id for bridge in mention.bridges):
                yield Problem(line_of(mention), "bridge-to-itself", f"Bridge links {entity.id} to itself.")
        gapped = [mention for mention in entity.mentions if _has_gap(mention, document)]
        for one, other in pairwise(gapped):
            if one.sentence == other.sentence and other.nodes[0] <= one.nodes[-1]:
                message = f"Two discontinuous mentions of {entity.id} overlap, so readers can mix up their parts."
                yield Problem(line_of(other), "ambiguous-mention-parts", message)


def _has_gap(mention: Mention, document: Document) -> bool:
    nodes = document.sentences[mention.sentence].nodes
    return len(mention.nodes) < sum(mention.nodes[0] <= node.id <= mention.nodes[-1] for node in nodes)
