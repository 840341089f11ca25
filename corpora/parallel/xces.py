"""OPUS's own form: an XCES file of sentence links, beside the documents in folders or zip archives."""

import unicodedata
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from itertools import groupby
from pathlib import Path, PurePosixPath
from xml.etree.ElementTree import Element

from corpora.alignment import Alignment, SentencePair
from corpora.errors import InputError
from corpora.parallel.bitext import Bitext, Segment
from corpora.parallel.languages import find_language
from corpora.parallel.names import document_name
from corpora.parallel.safe_xml import XmlPath, read_elements
from corpora.sentences import sentence_from_words

LARGEST_DOCUMENT = 50_000_000  # characters of text: a document is held in memory


def read_xces(path: Path, source_lang: str, target_lang: str) -> Iterator[Bitext]:
    """One bitext for each `linkGrp`. Sentences without a link stay in their documents, opposite a gap."""
    with ExitStack() as stack:
        members = _archive_members(path, (source_lang, target_lang), stack)
        for group, links in groupby(read_elements(path, ["link"]), lambda link_and_group: link_and_group[1]):
            names, step = _sides(path, group, source_lang, target_lang)
            source, target = (_read_sentences(members.get(name) or _loose_file(path, name)) for name in names)
            positions = [{id: index for index, (id, _) in enumerate(side)} for side in (source, target)]
            pairs = [_sentence_pair(path, link, step, positions, names) for link, _ in links]
            yield Bitext(
                document_name(names[0]),
                [segment for _, segment in source],
                [segment for _, segment in target],
                _with_gaps(pairs, len(source), len(target)),
            )


def xces_files(path: Path, source_lang: str, target_lang: str) -> list[Path]:
    """The file of links, and the archives or folders' files that may hold its documents."""
    files = [path, *_archives(path, (source_lang, target_lang))]
    for language in (source_lang, target_lang):
        files += sorted(file for file in (path.parent / language).rglob("*") if file.is_file())
    return files


def _archives(path: Path, languages: Iterable[str]) -> list[Path]:
    """`en.zip` beside the links or in `raw/`, as OPUS lays them out, or `NAME_latest_raw_en.zip`, as opustools does."""
    corpus = path.name.rpartition("_xml_")[0]
    return [
        archive
        for language in languages
        for archive in (
            path.with_name(f"{language}.zip"),
            path.parent / "raw" / f"{language}.zip",
            path.parent.parent / "raw" / f"{language}.zip",
            path.with_name(f"{corpus}_raw_{language}.zip"),
            path.with_name(f"{corpus}_xml_{language}.zip"),
        )
        if archive.is_file()
    ]


def _archive_members(path: Path, languages: Iterable[str], stack: ExitStack) -> dict[str, zipfile.Path]:
    """The documents in the archives, under the names that links give them. Nothing is ever unpacked to disk."""
    members: dict[str, zipfile.Path] = {}
    for archive_path in _archives(path, languages):
        try:
            archive = stack.enter_context(zipfile.ZipFile(archive_path))
        except (OSError, zipfile.BadZipFile) as error:
            raise InputError(f"{archive_path}: cannot be read ({error}). Download it again.") from None
        for member in archive.namelist():
            parts = member.split("/")
            name = "/".join(parts[2:]) if parts[1:2] in (["raw"], ["xml"]) else member
            members.setdefault(name, zipfile.Path(archive, member))
    return members


def _sides(path: Path, group: Element, source_lang: str, target_lang: str) -> tuple[list[str], int]:
    """The source's and the target's document, and -1 if the links run from target to source."""
    names = [group.get(attribute, "").removesuffix(".gz") for attribute in ("fromDoc", "toDoc")]
    folders = [name.partition("/")[0] for name in names]
    order = find_language(source_lang, folders), find_language(target_lang, folders)
    if order not in ((0, 1), (1, 0)):
        raise InputError(
            f"{path} links '{names[0]}' to '{names[1]}', not a document in {source_lang}/ to one in {target_lang}/. "
            "Check the file and the language pair."
        )
    return (names, 1) if order == (0, 1) else (names[::-1], -1)


def _loose_file(path: Path, name: str) -> Path:
    if ".." in PurePosixPath(name.replace("\\", "/")).parts:
        raise InputError(f"{path} links to '{name}', which is outside its folder. Keep the documents beside it.")
    for candidate in (path.parent / name, path.parent / f"{name}.gz"):
        if candidate.is_file():
            return candidate
    raise InputError(
        f"{path} links to '{name}', which is missing. Put the folder or the zip archive of each language beside it."
    )


def _read_sentences(path: XmlPath) -> list[tuple[str, Segment]]:
    """Each sentence with its id: as words where OPUS has tokenised it, else as a line."""
    sentences: list[tuple[str, Segment]] = []
    size = 0
    for element, _ in read_elements(path, ["s"]):
        words = [word.text for word in element.iter("w") if word.text and word.text.strip()]
        line = unicodedata.normalize("NFC", " ".join(words or "".join(element.itertext()).split()))
        sentences.append((element.get("id", ""), sentence_from_words(words) if words else line))
        size += len(line) + 50  # even an empty sentence takes room
        if size > LARGEST_DOCUMENT:
            raise InputError(f"{path} holds more than {LARGEST_DOCUMENT:,} characters. Split it into documents.")
    return sentences


def _sentence_pair(
    path: Path, link: Element, step: int, positions: list[dict[str, int]], names: list[str]
) -> SentencePair:
    targets = link.get("xtargets", "")
    sides = [side.split() for side in targets.split(";")][::step]
    if len(sides) != 2 or any(id not in known for ids, known in zip(sides, positions, strict=True) for id in ids):
        raise InputError(
            f"{path}: the link '{targets}' does not name sentences of {names[0]} and {names[1]}. "
            "Use links and documents of the same release."
        )
    source, target = (tuple(sorted({known[id] for id in ids})) for ids, known in zip(sides, positions, strict=True))
    return SentencePair(source, target)


def _with_gaps(pairs: list[SentencePair], source_length: int, target_length: int) -> Alignment:
    """Every sentence in exactly one pair. Of two links that claim a sentence, the first holds."""
    free_source, free_target = set(range(source_length)), set(range(target_length))
    kept = []
    for pair in pairs:
        if pair.source and pair.target and free_source.issuperset(pair.source) and free_target.issuperset(pair.target):
            kept.append(pair)
            free_source.difference_update(pair.source)
            free_target.difference_update(pair.target)
    complete: list[SentencePair] = []
    source_gaps, target_gaps = sorted(free_source, reverse=True), sorted(free_target, reverse=True)
    end = SentencePair((source_length,), (target_length,))
    for pair in [*kept, end]:
        while source_gaps and source_gaps[-1] < pair.source[0]:
            complete.append(SentencePair((source_gaps.pop(),), ()))
        while target_gaps and target_gaps[-1] < pair.target[0]:
            complete.append(SentencePair((), (target_gaps.pop(),)))
        complete.append(pair)
    return tuple(complete[:-1])
