"""Streams the elements of an XML file that nobody has vouched for."""

import lzma
import zipfile
import zlib
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse
from xopen import xopen

from corpora.errors import InputError

DEEPEST_NESTING = 100
LARGEST_ELEMENT = 4 << 20  # bytes from the end of one wanted element, about a sentence, to the end of the next

XmlPath = Path | zipfile.Path


@dataclass(slots=True)
class _MeteredFile:
    """Stops a small compressed file from unpacking into one endless element."""

    file: IO[bytes]
    name: str
    pending: int = 0

    def read(self, size: int) -> bytes:
        if self.pending > LARGEST_ELEMENT:
            raise InputError(
                f"{self.name}: more than {LARGEST_ELEMENT >> 20} MiB of XML go by without a sentence ending. "
                "Check that it is the right kind of file, and split its text into sentences."
            )
        data = self.file.read(size)
        self.pending += len(data)
        return data


def read_elements(path: XmlPath, tags: Collection[str]) -> Iterator[tuple[Element, Element]]:
    """Each whole element with one of `tags`, and its parent. Tags lose their namespace; what is read is forgotten."""
    try:
        with path.open("rb") if isinstance(path, zipfile.Path) else xopen(path, "rb", threads=0) as file:
            yield from _elements(_MeteredFile(file, str(path)), tags)
    except DefusedXmlException:
        raise InputError(f"{path} declares XML entities, which are never expanded. Write out their text.") from None
    except ParseError as error:
        raise InputError(
            f"{path}:{error.position[0]}: this is not well-formed XML ({str(error).partition(':')[0]}). "
            "Mend that line, or export the file again as UTF-8."
        ) from None
    except (LookupError, ValueError) as error:
        raise InputError(f"{path}: its encoding cannot be read ({error}). Save the file as UTF-8.") from None
    except (OSError, EOFError, lzma.LZMAError, zlib.error, zipfile.BadZipFile) as error:
        raise InputError(f"{path}: cannot be read ({error}). Check that it is a whole, readable file.") from None


def _elements(file: _MeteredFile, tags: Collection[str]) -> Iterator[tuple[Element, Element]]:
    ancestors = [Element("")]
    open_wanted = 0
    for event, element in iterparse(file, ("start", "end")):
        if event == "start":
            element.tag = element.tag.rpartition("}")[2]
            open_wanted += element.tag in tags
            ancestors.append(element)
            if len(ancestors) > DEEPEST_NESTING + 1:
                raise InputError(f"{file.name}: XML nested more than {DEEPEST_NESTING} deep is not read. Flatten it.")
            continue
        ancestors.pop()
        if element.tag in tags:
            open_wanted -= 1
            file.pending = 0
            yield element, ancestors[-1]
        if not open_wanted:
            del ancestors[-1][:]
