"""The jsonlines layout of neural resolvers: a document a line, with `sentences` and `clusters`."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from corpora.document import Document
from corpora.errors import InputError
from corpora.sentences import document_from_sentences, sentence_from_words, unescape_treebank
from corpora.spans import ranges_of, with_ranges


def read_jsonlines(lines: Iterable[str], source: str, default_id: str) -> Iterator[Document]:
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line.lstrip("\ufeff"))
            json.dumps(record, ensure_ascii=False).encode()  # an escape can stand for half a character
        except (ValueError, RecursionError) as error:
            raise InputError(f"{source}:{number}: not JSON ({error}). Put each whole document on one line.") from None
        if problem := _problem(record):
            raise InputError(f"{source}:{number}: {problem}")
        yield _document(record, f"{default_id}-{number}")


def _is_table(value: Any, cell: type) -> bool:
    return type(value) is list and all(type(row) is list and all(type(x) is cell for x in row) for row in value)


def _problem(record: Any) -> str | None:
    if type(record) is not dict or not _is_table(record.get("sentences"), str):
        return 'a document needs "sentences", a list of lists of words.'
    if "subtoken_map" in record:
        return 'this document is split into subwords (it has "subtoken_map"). Give the file with whole words.'
    clusters = record.get("clusters", [])
    if type(clusters) is not list or not all(_is_table(cluster, int) for cluster in clusters):
        return '"clusters" must be a list of lists of [first, last] word positions.'
    length = sum(map(len, record["sentences"]))
    for span in (span for cluster in clusters for span in cluster):
        if len(span) != 2 or not 0 <= span[0] <= span[1] < length:
            return f"{span} is not a mention. Give its first and last word, counted from 0 to {length - 1}."
    return None


def _document(record: dict[str, Any], default_id: str) -> Document:
    sentences = [sentence_from_words(map(unescape_treebank, words)) for words in record["sentences"]]
    if _is_table(record.get("speakers"), str):
        for index, speakers in enumerate(record["speakers"][: len(sentences)]):
            if speakers and speakers[0].strip("-_ "):
                sentences[index] = replace(sentences[index], comments=(f"# speaker = {' '.join(speakers[0].split())}",))
    document = document_from_sentences(sentences, str(record.get("doc_key", default_id)))
    clusters = enumerate(record.get("clusters", []), 1)
    return with_ranges(document, {f"e{number}": cluster for number, cluster in clusters})


def format_jsonlines(document: Document, lossy: bool = False) -> str:
    """One document as a line."""
    sentences = [sentence for sentence in document.sentences if sentence.words]
    record = {
        "doc_key": document.id,
        "sentences": [sentence.forms for sentence in sentences],
        "speakers": [[sentence.comment("speaker") or "-"] * len(sentence.words) for sentence in sentences],
        "clusters": list(ranges_of(document, lossy).values()),
    }
    return json.dumps(record, ensure_ascii=False) + "\n"
