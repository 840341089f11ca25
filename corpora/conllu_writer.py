"""Documents as CoNLL-U, in the canonical form of CorefUD's releases."""

import shutil
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from io import StringIO
from pathlib import Path
from typing import IO

from corpora.document import Document, NodeId, Sentence
from corpora.entity_writer import EntityWriter
from corpora.files import atomic_write
from corpora.sentences import sentence_id, sentence_id_stem


def write_conllu(documents: Iterable[Document], path: str | Path) -> None:
    """Streams the documents to a file, which appears whole or not at all."""
    with open_conllu(path) as write:
        for document in documents:
            write(document)


@contextmanager
def open_conllu(path: str | Path) -> Iterator[Callable[[Document], None]]:
    """A function that adds a document to the file, for callers that fill several files at once."""
    with (
        atomic_write(path) as file,
        tempfile.TemporaryFile("w+", encoding="utf-8", newline="\n", dir=_scratch_folder(Path(path))) as draft,
        _writer(draft, file) as write,
    ):
        yield write


def format_conllu(documents: Iterable[Document]) -> str:
    """The text that `write_conllu` would write."""
    text = StringIO()
    with _writer(StringIO(), text) as write:
        for document in documents:
            write(document)
    return text.getvalue()


def _scratch_folder(path: Path) -> Path | None:
    """Beside the output, since the system's folder may be too small for a corpus."""
    return None if path.exists() and not path.is_file() else path.resolve().parent


@contextmanager
def _writer(draft: IO[str], file: IO[str]) -> Iterator[Callable[[Document], None]]:
    """UD wants DEPS in every sentence or in none, and only the last document settles which: hence the draft."""
    has_deps: set[bool] = set()
    entities: EntityWriter | None = None
    repeats = Counter[str]()

    def write(document: Document) -> None:
        nonlocal entities
        if not document.word_count:
            return
        entities = entities or EntityWriter(document.entity_fields)
        items = entities.misc_items(document)
        lines = [f"# newdoc id = {' '.join(document.id.splitlines())}" if document.id else "# newdoc"]
        if document.entities or document.declares_entities:
            lines.append(f"# global.Entity = {'-'.join(entities.fields)}")
        stem = sentence_id_stem(document.id)
        repeats[stem] += 1
        for index, sentence in enumerate(document.sentences):
            if sentence.words:
                has_deps.add(any(word.deps != "_" for word in sentence.words))
                lines += _comments(sentence, document.id, index, repeats[stem])
                lines += node_lines(sentence, items.get(index, {}))
                lines.append("")
        draft.write("\n".join(lines) + "\n")

    yield write
    draft.seek(0)
    if len(has_deps) > 1:
        file.writelines(map(_with_deps, draft))
    else:
        shutil.copyfileobj(draft, file)


def _comments(sentence: Sentence, document_id: str, index: int, repeat: int) -> Iterable[str]:
    """Sentence ids that come from the document's id would repeat with it, so those of a namesake get a number."""
    if repeat == 1:
        return sentence.comments
    derived = f"# sent_id = {sentence_id(document_id, index)}"
    return [f"{line}.{repeat}" if line == derived else line for line in sentence.comments]


def node_lines(sentence: Sentence, items: dict[NodeId, list[str]]) -> Iterator[str]:
    """The ten-column lines of a sentence, with further MISC items for some of its nodes."""
    tokens = {(token.first, 0): token for token in sentence.multiword_tokens}
    for node, form, lemma, upos, xpos, feats, head, deprel, deps, misc in sentence.nodes:
        if token := tokens.get(node):
            yield f"{token.first}-{token.last}\t{token.form}\t_\t_\t_\t{token.feats}\t_\t_\t_\t{token.misc}"
        if node in items:
            misc = _merge_misc(misc, items[node])
        parent = "_" if head is None else head
        yield f"{node!s}\t{form}\t{lemma}\t{upos}\t{xpos}\t{feats}\t{parent}\t{deprel}\t{deps}\t{misc}"


def _merge_misc(misc: str, additions: list[str]) -> str:
    """Puts each addition at its place in the alphabet, and leaves the other items in their order."""
    items = [] if misc == "_" else misc.split("|")
    for addition in additions:
        key = addition.partition("=")[0].lower()
        later = (index for index, item in enumerate(items) if item.partition("=")[0].lower() > key)
        items.insert(next(later, len(items)), addition)
    return "|".join(items)


def _with_deps(line: str) -> str:
    columns = line.split("\t")
    if not columns[0].isdecimal() or columns[8] != "_" or "_" in columns[6:8]:
        return line
    columns[8] = f"{columns[6]}:{columns[7]}"
    return "\t".join(columns)
