"""Putting a user's own annotation of the source side in the place of the corpus's source documents."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import accumulate
from pathlib import Path

from corpora import (
    Alignment,
    Document,
    InputError,
    Sentence,
    SentencePair,
    document_from_json,
    document_to_json,
    read_documents,
)
from corpora.parallel import DocumentPair
from corpora.sentences import TREEBANK_ESCAPES, surface_tokens
from workflows.cache import digest

# Treebank tools write these for brackets.


@contextmanager
def annotator(path: Path) -> Iterator[Callable[[DocumentPair], DocumentPair | None]]:
    """A function that gives a pair its annotated source, or None. Documents match by their letters and digits."""
    with tempfile.TemporaryFile() as spool:
        offsets = {}
        has_entities = False
        for document in read_documents(path):
            offsets[_text_key(document)] = spool.tell()
            spool.write(document_to_json(document).encode() + b"\n")
            has_entities |= bool(document.entities)
        if not has_entities:
            raise InputError(f"{path} holds no coreference. Give --source-annotation a CorefUD or CoNLL-2012 file.")

        def annotate(pair: DocumentPair) -> DocumentPair | None:
            if (offset := offsets.get(_text_key(pair.source))) is None:
                return None
            spool.seek(offset)
            source = document_from_json(spool.readline().decode())
            pairs = pair.sentence_pairs and regrouped(pair.sentence_pairs, pair.source, source)
            return DocumentPair(source, pair.target, pairs)

        yield annotate


def _letters(sentence: Sentence) -> str:
    text = "".join(token.form for token in surface_tokens(sentence) if token.form not in TREEBANK_ESCAPES)
    return "".join(filter(str.isalnum, text.casefold()))


def _text_key(document: Document) -> str:
    return digest("".join(map(_letters, document.sentences)))


def regrouped(pairs: Alignment, old: Document, new: Document) -> Alignment:
    """The same pairs over the sentences of `new`. Pairs merge where one of its sentences runs across them."""
    lengths = [len(_letters(sentence)) for sentence in new.sentences]
    starts = [0, *accumulate(lengths)]
    regrouped = []
    first = following = end = 0  # of the new sentences, and in letters
    targets: list[int] = []
    for pair in pairs:
        own = [old.sentences[index] for index in pair.source]
        own_lengths = [len(_letters(sentence)) for sentence in own]
        end += sum(own_lengths)
        targets += pair.target
        # A sentence of punctuation alone goes with the pair that had one.
        bare = sum(bool(sentence.words) and not length for sentence, length in zip(own, own_lengths, strict=True))
        while following < len(lengths) and (starts[following] < end or (bare > 0 and not lengths[following])):
            bare -= not lengths[following]
            following += 1
        if starts[following] == end:
            regrouped.append(SentencePair(tuple(range(first, following)), tuple(targets)))
            first, targets = following, []
    if first < len(lengths) or targets:
        regrouped.append(SentencePair(tuple(range(first, len(lengths))), tuple(targets)))
    return tuple(regrouped)
