"""Reading the parallel corpus into the cache, one document pair an entry."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, NamedTuple

from corpora import (
    Alignment,
    Document,
    InputError,
    Link,
    SentencePair,
    document_from_json,
    document_to_json,
    read_documents,
    without_coreference,
)
from corpora.parallel import DocumentPair, OverlapGuard, read_parallel
from workflows.cache import digest
from workflows.job import DISTRIBUTION, Job, keys, versions
from workflows.source_annotation import annotator


class Entry(NamedTuple):
    """A document pair. `source`, `target` and `both` stand for texts without their ids, wherever they recur."""

    id: str
    key: str
    source: str
    target: str
    both: str
    source_words: int
    target_words: int


@dataclass(frozen=True)
class Intake:
    entries: list[Entry]
    left_out: list[tuple[str, str]]  # document, reason
    notes: list[str]
    gold_words: list[int]
    needs_sentence_alignment: bool


def take_in(job: Job, notify: Callable[[str], None]) -> Intake:
    """The job's documents. The corpus is read again only if it, or a cached text, has changed."""
    settings = job.settings
    options = job.pair, settings.max_docs, settings.parse, settings.align_sentences
    # A new release may read or tokenise differently. Documents that come out the same keep their results.
    key = digest(
        versions()[DISTRIBUTION],
        options,
        keys(job.corpus, job.source_annotation, *job.gold),
        [each.name for each in job.gold],
    )
    if stored := job.cache.get("intake", key):
        intake = Intake(**stored | {"entries": [Entry(*entry) for entry in stored["entries"]]})
        if all(job.cache.has("text", entry.key) for entry in intake.entries):
            return intake
    notify(f"{job.pair}: reading the corpus.")
    intake = _read(job)
    job.cache.put("intake", key, vars(intake))
    return intake


def _read(job: Job) -> Intake:
    settings = job.settings
    entries, left_out, notes = list[Entry](), list[tuple[str, str]](), list[str]()
    pairs = read_parallel(
        job.corpus.path,
        job.source_lang,
        job.target_lang,
        by_line=not settings.align_sentences,
        parse=settings.parse,
        notify=notes.append,
    )
    gold_words: list[int] = []
    guard = OverlapGuard(_gold_documents(job, gold_words))
    needs_sentence_alignment = False
    with annotator(job.source_annotation.path) if job.source_annotation else nullcontext(lambda pair: pair) as annotate:
        for pair in islice(pairs, settings.max_docs):
            if not pair.target.word_count:
                left_out.append((pair.target.id, "dropped: its target side is empty"))
            elif (gold_id := guard.overlapping(pair.target)) is not None:
                left_out.append((pair.target.id, f"dropped: it overlaps the gold document {gold_id}"))
            elif annotated := annotate(pair):
                entries.append(_store(job, annotated))
                needs_sentence_alignment |= annotated.sentence_pairs is None
            else:
                left_out.append((pair.target.id, "dropped: the source annotation has no document with its text"))
    if not entries:
        why = f"{left_out[0][0]}, for one, was {left_out[0][1]}" if left_out else "it is empty"
        raise InputError(f"No document of {job.corpus.name} is left to project: {why}. Check the inputs.")
    return Intake(entries, left_out, notes, gold_words, needs_sentence_alignment)


def _gold_documents(job: Job, words: list[int]) -> Iterator[Document]:
    """Also adds each file's number of words to `words`."""
    for gold in job.gold:
        words.append(0)
        has_entities = False
        for document in read_documents(gold.path):
            words[-1] += document.word_count
            has_entities |= bool(document.entities)
            yield replace(document, id=f"{document.id} of {gold.name}")
        if not has_entities:
            raise InputError(f"{gold.path} holds no coreference. Give --gold a CorefUD or CoNLL-2012 file.")


def _store(job: Job, pair: DocumentPair) -> Entry:
    source, target = pair.source, without_coreference(pair.target)
    text = {
        "source": document_to_json(source),
        "target": document_to_json(target),
        "sentence_pairs": None if pair.sentence_pairs is None else alignment_to_json(pair.sentence_pairs),
        "annotated": bool(job.source_annotation or source.entities),
    }
    key = digest(text)
    if not job.cache.has("text", key):
        job.cache.put("text", key, text)
    forms = [[sentence.forms for sentence in side.sentences] for side in (source, target)]
    return Entry(
        target.id,
        key,
        source=digest(document_to_json(without_ids(source)), text["annotated"]),
        target=digest(document_to_json(without_ids(target))),
        both=digest(forms, text["sentence_pairs"]),
        source_words=source.word_count,
        target_words=target.word_count,
    )


def load_pair(job: Job, entry: Entry) -> tuple[DocumentPair, bool]:
    """The entry's text, and whether its source came with coreference."""
    if not (text := job.cache.get("text", entry.key)):
        raise InputError(f"The cached text of {entry.id} was damaged during the run. The same command carries on.")
    pairs = None if text["sentence_pairs"] is None else alignment_from_json(text["sentence_pairs"])
    source, target = document_from_json(text["source"]), document_from_json(text["target"])
    return DocumentPair(source, target, pairs), text["annotated"]


def _is_id(comment: str) -> bool:
    return comment.startswith("# sent_id")


def without_ids(document: Document) -> Document:
    sentences = (replace(s, comments=tuple(c for c in s.comments if not _is_id(c))) for s in document.sentences)
    return replace(document, id="", sentences=tuple(sentences))


def with_ids_of(original: Document, document: Document) -> Document:
    sentences = (
        replace(sentence, comments=(*filter(_is_id, named.comments), *sentence.comments))
        for sentence, named in zip(document.sentences, original.sentences, strict=True)
    )
    return replace(document, id=original.id, sentences=tuple(sentences))


def alignment_to_json(alignment: Alignment) -> list[Any]:
    return [(pair.source, pair.target, pair.links) for pair in alignment]


def alignment_from_json(rows: Iterable[Any]) -> Alignment:
    return tuple(SentencePair(tuple(one), tuple(other), tuple(map(Link._make, links))) for one, other, links in rows)
