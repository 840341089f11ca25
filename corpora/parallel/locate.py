"""Works out which files a corpus path stands for, and which reader they need."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from corpora.errors import InputError
from corpora.files import COMPRESSION_SUFFIXES, plain_name
from corpora.parallel.bitext import Bitext, Notify, bitexts_from_rows
from corpora.parallel.folders import FilePairs, by_document_name, pair_files, read_file_pairs
from corpora.parallel.line_aligned import read_rows_with_ids
from corpora.parallel.names import document_name, without_language
from corpora.parallel.tables import read_table
from corpora.parallel.tmx import read_tmx
from corpora.parallel.two_files import read_two_files
from corpora.parallel.xces import read_xces, xces_files
from corpora.reading import document_files, is_plain_text

_SIDE_SUFFIXES = ("", ".txt", ".conllu", ".conll")
_ROW_READERS = {".tsv": read_table, ".tab": read_table, ".csv": read_table, ".txt": read_table, ".tmx": read_tmx}


@dataclass(frozen=True, slots=True)
class Request:
    source_lang: str
    target_lang: str
    by_line: bool
    notify: Notify

    @property
    def languages(self) -> tuple[str, str]:
        return self.source_lang, self.target_lang

    @property
    def pair_names(self) -> tuple[str, str]:
        return f"{self.source_lang}-{self.target_lang}", f"{self.target_lang}-{self.source_lang}"


@dataclass(frozen=True, slots=True)
class Corpus:
    files: list[Path]
    read: Callable[[], Iterator[Bitext]]


def locate(path: Path, request: Request) -> Corpus:
    source, target = (_existing(path, f".{language}", _SIDE_SUFFIXES) for language in request.languages)
    if path.is_file() and (corpus := _single_file(path, request)):
        return corpus
    if source and target:
        return locate_pair(source, target, request, _existing(path, ".ids"))
    if path.is_dir():
        return _folder(path, request)
    expected = " and ".join(f"{path}.{language}" for language in request.languages)
    if path.is_file():
        raise InputError(
            f"{path} is not a TSV, TMX or XCES file. For a file in each language, give their name without the "
            f"language code: {path.parent / plain_name(path).stem}."
        )
    if source or target:
        missing = request.target_lang if source else request.source_lang
        raise InputError(f"{path}.{missing}: no such file, though {source or target} exists. Check the language pair.")
    raise InputError(f"{path}: no such corpus. Give a folder, a TSV, TMX or XCES file, or the two files {expected}.")


def locate_pair(source: Path, target: Path, request: Request, ids: Path | None = None) -> Corpus:
    """Two files, or two folders of documents."""
    for path in (source, target):
        if not path.exists():
            raise InputError(f"{path}: no such file. Check the path.")
    if source.is_dir() and target.is_dir():
        sides = (
            by_document_name(folder, document_files(folder), language)
            for folder, language in zip((source, target), request.languages, strict=True)
        )
        return _documents(pair_files(next(sides), next(sides), request.notify), request)
    for path in (source, target):
        if not path.is_file():
            raise InputError(f"{path} is not an ordinary file. Give two files or two folders; a pipe cannot be reread.")
    if ids and is_plain_text(source) and is_plain_text(target):
        return Corpus(
            [source, target, ids], lambda: bitexts_from_rows(read_rows_with_ids(source, target, ids), request.notify)
        )
    return Corpus([source, target], lambda: read_two_files(source, target, request.by_line, request.notify))


def _existing(stem: Path, ending: str, suffixes: tuple[str, ...] = ("",)) -> Path | None:
    names = (f"{stem}{ending}{suffix}{packed}" for suffix in suffixes for packed in ("", *COMPRESSION_SUFFIXES))
    return next((path for path in map(Path, names) if path.is_file()), None)


def _single_file(path: Path, request: Request) -> Corpus | None:
    suffix = plain_name(path).suffix.lower()
    if suffix == ".xml":
        return Corpus(xces_files(path, *request.languages), lambda: read_xces(path, *request.languages))
    if read_rows := _ROW_READERS.get(suffix):
        return Corpus([path], lambda: bitexts_from_rows(read_rows(path, *request.languages), request.notify))
    return None


def _folder(folder: Path, request: Request) -> Corpus:
    for name in request.pair_names:
        if links := _existing(folder / name, ".xml") or _existing(folder / "xml" / name, ".xml"):
            return locate(links, request)
        if (folder / name).is_dir() or _existing(folder / name, f".{request.target_lang}", _SIDE_SUFFIXES):
            return locate(folder / name, request)
    source, target = (folder / language for language in request.languages)
    if source.is_dir() and target.is_dir():
        return locate_pair(source, target, request)
    files = sorted((path for path in folder.glob("[!.]*") if path.is_file()), key=_short_first)
    sources, targets = (
        by_document_name(folder, [path for path in files if _is_marked(path, language)], language)
        for language in request.languages
    )
    if not (sources and targets):
        raise InputError(
            f"{folder} holds no text in both {request.source_lang} and {request.target_lang}. Give it the folders "
            f"{source.name}/ and {target.name}/, or files named NAME.{source.name} and NAME.{target.name}."
        )
    pairs = pair_files(sources, targets, request.notify)
    if len(pairs) > 1:
        return _documents(pairs, request)
    [(name, (source, target))] = pairs.items()
    return locate_pair(source, target, request, _existing(folder / name, ".ids"))


def _short_first(path: Path) -> tuple[int, Path]:
    """Puts 2.de before 10.de."""
    return len(path.name), path


def _is_marked(path: Path, language: str) -> bool:
    """Whether the name ends in the code, as `a.de` does, or starts with it, as `de_1.txt` does but not `de-en.en`."""
    name = document_name(path.name)
    return name.endswith(f".{language}") if "." in name else without_language(name, language) != name


def _documents(pairs: FilePairs, request: Request) -> Corpus:
    files = [path for pair in pairs.values() for path in pair]
    return Corpus(files, lambda: read_file_pairs(pairs, request.by_line, request.notify))
