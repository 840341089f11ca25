"""Translation memories (TMX)."""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from corpora.errors import InputError
from corpora.parallel.bitext import Row
from corpora.parallel.languages import find_language
from corpora.parallel.safe_xml import read_elements

_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_FORMATTING_CODES = ("bpt", "ept", "it", "ph", "ut")
# TMX has no documents, but tools record them in a property: x-document (memoQ), Txt::Doc. No. (DGT), x-filename.
_DOCUMENT_PROPERTY = re.compile(r"(x-|txt::)?(doc(ument)?|file)[ ._-]*(id|name|no\.?)?", re.IGNORECASE)


def read_tmx(path: Path, source_lang: str, target_lang: str) -> Iterator[Row]:
    _check_languages(path, source_lang, target_lang)
    for unit, _ in read_elements(path, ["tu"]):
        row = Row(_sentence(unit, source_lang), _sentence(unit, target_lang), _document(unit))
        if not row.is_empty:
            yield row


def _check_languages(path: Path, source_lang: str, target_lang: str) -> None:
    found: set[str] = set()
    for unit, _ in read_elements(path, ["tu"]):
        if _sentence(unit, source_lang) and _sentence(unit, target_lang):
            return
        found.update(_languages(unit))
    raise InputError(
        f"{path} has no translation unit with text in both {source_lang} and {target_lang}. "
        f"Its languages are: {', '.join(sorted(found - {''})) or 'none'}. Check the file and the language pair."
    )


def _languages(unit: Element) -> list[str]:
    return [variant.get(_XML_LANG) or variant.get("lang", "") for variant in unit.findall("tuv")]


def _sentence(unit: Element, language: str) -> str:
    position = find_language(language, _languages(unit))
    segment = None if position is None else unit.findall("tuv")[position].find("seg")
    return "" if segment is None else unicodedata.normalize("NFC", " ".join(_text(segment).split()))


def _text(element: Element) -> str:
    if element.tag in _FORMATTING_CODES:
        return ""
    return (element.text or "") + "".join(_text(child) + (child.tail or "") for child in element)


def _document(unit: Element) -> str:
    names = (prop.text for prop in unit.iter("prop") if _DOCUMENT_PROPERTY.fullmatch(prop.get("type", "")))
    return (next(names, "") or "").strip()
