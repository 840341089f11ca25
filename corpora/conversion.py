"""Files of any format that can be read, into one file of a format that can be written."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from corpora.conll2012 import format_conll2012
from corpora.conllu_writer import write_conllu
from corpora.document import Document
from corpora.errors import InputError
from corpora.files import atomic_write
from corpora.jsonlines import format_jsonlines
from corpora.placeholders import with_placeholder_trees
from corpora.reading import Format, document_files, file_format, format_by_name, read_with_formats
from corpora.spans import fits_a_range, with_unique_spans

_FORMATTERS = {Format.CONLL2012: format_conll2012, Format.JSONLINES: format_jsonlines}


@dataclass(slots=True)
class Conversion:
    """What was converted, and the mentions that the new format could not take as they were."""

    documents: int = 0
    words: int = 0
    merged: int = 0  # into another mention of the same span
    zeros_left_out: int = 0
    shortened: int = 0  # to their part with the head


def convert(
    paths: Sequence[Path],
    out: Path,
    to: str | None = None,
    *,
    lang: str | None = None,
    parse: bool = False,
    lossy: bool = False,
) -> Conversion:
    """Writes the format `to`, or else the one that the suffix of `out` names."""
    target = to or format_by_name(out)
    if target not in (Format.CONLLU, *_FORMATTERS):
        raise InputError(f"{out}: no format to write. End the name in .conllu, .conll or .jsonl, or add --to.")
    for file in (file for path in paths for file in document_files(path)):
        if file_format(file) != target and out.is_file() and file.samefile(out):
            raise InputError(f"{out} is also an input, and would be lost. Name another file to write.")
    conversion = Conversion()

    def documents() -> Iterator[Document]:
        for path in paths:
            before = conversion.documents
            for source, document in read_with_formats(path, lang=lang, parse=parse):
                if document.word_count:
                    yield _prepared(document, source, Format(target), conversion)
            if conversion.documents == before:
                raise InputError(f"{path} has no words. Check the path, or leave it out.")

    if target == Format.CONLLU:
        write_conllu(documents(), out)
    else:
        with atomic_write(out) as written:
            written.writelines(_FORMATTERS[Format(target)](document, lossy) for document in documents())
    return conversion


def _prepared(document: Document, source: Format, target: Format, conversion: Conversion) -> Document:
    """CoNLL-U stays as it is. Anything else is made valid CorefUD, if that is what is written."""
    conversion.documents += 1
    conversion.words += document.word_count
    mentions = [mention for entity in document.entities for mention in entity.mentions]
    if target is not Format.CONLLU:
        conversion.zeros_left_out += sum(mention.is_zero for mention in mentions)
        conversion.shortened += sum(not mention.is_zero and not fits_a_range(mention) for mention in mentions)
    elif source is not Format.CONLLU:
        document = with_placeholder_trees(with_unique_spans(document))
        conversion.merged += len(mentions) - sum(len(entity.mentions) for entity in document.entities)
    return document
