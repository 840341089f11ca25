"""A line of text into words, in any script and without a model. No character is changed, and none but spaces lost."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any, NamedTuple

from corpora.document import Node, NodeId, Sentence
from corpora.sentences import NO_SPACE_AFTER

# Scripts without spaces go character by character, each with its marks.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Yi}\p{Javanese}\p{Balinese}\p{Line_Break=SA}"
_LETTER = rf"[[\w\p{{N}}\p{{Cf}}]--[{_UNSPACED}\p{{Katakana}}]]"
_TOKEN = rf"""(?V1x)
      (?:https?://|www\.) [!-~--[<>"]]* [A-Za-z0-9/=]           # a web address
    | [A-Za-z0-9._+\-]{{1,64}} @ [A-Za-z0-9\-]{{1,63}} (?:\.[A-Za-z0-9\-]+)+
    | </?[a-z]{{1,9}}> | \[[A-Z]{{3,9}}\]                       # markup, such as </s> and [SEP]
    | (?:[\p{{Lu}}\p{{Ll}}]{{1,2}}\.){{2,9}} (?!{_LETTER})      # U.S., z.B.
    | [@\#]? {_LETTER}+ (?: (?: [\-‐‑'’·&] | (?<=\d)[.,:/٫٬](?=\d) | \.(?=\p{{Ll}}) ) {_LETTER}+ )*
    | \p{{Katakana}} [\p{{Katakana}}ー\p{{M}}]*
    | \.{{2,}} | -{{2,}} | [!?]{{2,}} | `` | ''
    | \X
"""
_ENGLISH_CLITIC = re.compile(r"(?i)(?<=\w)(?=(?:n['’]t|['’](?:s|re|ve|ll|d|m))(?:['’]ve)?$)|(?<=^can)(?=not$)")
_ENGLISH_HYPHEN = re.compile(r"([-‐‑])")
_ENGLISH_PREFIX = re.compile(r"(?i)(?:anti|co|de|e|ex|inter|mid|multi|neo|non|post|pre|pro|re|semi|sub|un)[-‐‑]\w+")
_ELISION = re.compile(r"(?i)^((?:[cdjlmnst]|\w*qu|un|(?:a|da|de|ne|que|su)ll|quest)['’])(?=\w)")
_ELIDING_LANGUAGES = frozenset({"ca", "fr", "it", "oc"})
# These write an ordinal as "3.".
_ORDINAL_LANGUAGES = frozenset(
    {"cs", "da", "de", "et", "fi", "fo", "hr", "hu", "is", "lv", "nb", "nn", "no", "sk", "sl"}
)
_LONGEST_GUESSED_ABBREVIATION = 4

_DETACHED_MARK = re.compile(r"(?<=\s)[.,،。，、](?!\S)")
_ATTACHED_MARK = re.compile(r"(?<=[^\s.])(?:[.,،](?!\S)|[。，、])")


class Token(NamedTuple):
    form: str
    space_after: bool = True


def is_tokenised(lines: Iterable[str]) -> bool:
    """Whether commas and full stops stand apart from words. Decide on many lines at once: one line may have none."""
    detached = attached = 0
    for line in lines:
        detached += len(_DETACHED_MARK.findall(line))
        attached += len(_ATTACHED_MARK.findall(line))
    return detached > 2 * attached  # abbreviations keep their full stop in tokenised text too


def sentence_from_line(line: str, lang: str | None = None, tokenised: bool = False) -> Sentence:
    """The whole line as one sentence, without comments. A blank line gives a sentence with no words."""
    return sentence_from_tokens(split_tokens(line, lang, tokenised))


def sentence_from_tokens(tokens: list[Token]) -> Sentence:
    return Sentence(
        tuple(
            Node(NodeId(number), form, misc="_" if space_after or number == len(tokens) else NO_SPACE_AFTER)
            for number, (form, space_after) in enumerate(tokens, 1)
        )
    )


def split_tokens(line: str, lang: str | None = None, tokenised: bool = False) -> list[Token]:
    """Tokenised text is split at white space only. Without a language, clitics and abbreviations are English."""
    chunks = unicodedata.normalize("NFC", line).split()
    if tokenised:
        return [Token(chunk) for chunk in chunks]
    language = re.split("[-_]", lang or "")[0].lower()
    has_capitals = not line.islower()
    tokens: list[Token] = []
    for chunk, following in zip(chunks, [*chunks[1:], ""], strict=False):
        pieces = _split_chunk(chunk, language)
        if following and len(pieces) > 1 and pieces[-1].form == ".":
            word = pieces[-2].form
            if _keeps_full_stop(word, following[0], language, has_capitals):
                pieces = (*pieces[:-2], Token(word + "."))
        tokens += pieces
    return tokens


@lru_cache(maxsize=1 << 16)
def _split_chunk(chunk: str, language: str) -> tuple[Token, ...]:
    """The tokens of a stretch without spaces."""
    forms = [form for word in _token_pattern().findall(chunk) for form in _split_word(word, language) if form]
    return tuple(Token(form, number == len(forms)) for number, form in enumerate(forms, 1))


def _split_word(word: str, language: str) -> list[str]:
    """Clitics, and in English the parts of a compound, as the UD treebanks have them."""
    if language in _ELIDING_LANGUAGES:
        return _ELISION.split(word)
    if language not in ("en", ""):
        return [word]
    host, *clitics = _ENGLISH_CLITIC.split(word)
    is_compound = language == "en" and host[0].isalnum() and not re.search(r"[@/]|^www\.|^[\d-]+$", host)
    if is_compound and not _ENGLISH_PREFIX.fullmatch(host):
        return [*_ENGLISH_HYPHEN.split(host), *clitics]
    return [host, *clitics]


def _keeps_full_stop(word: str, next_character: str, language: str, has_capitals: bool) -> bool:
    if word.isdecimal():
        return language in _ORDINAL_LANGUAGES and len(word) <= 2
    if not word.isalpha():
        return False
    if len(word) == 1 and word.isupper():
        return word != "I"  # an initial
    if has_capitals and next_character.islower() and len(word) <= _LONGEST_GUESSED_ABBREVIATION:
        return True
    abbreviations = _abbreviations(language or "en")
    return word in abbreviations or (next_character.isdecimal() and f"{word} #NUMERIC_ONLY#" in abbreviations)


@cache
def _abbreviations(language: str) -> frozenset[str]:
    """Moses' list for the language, or its English one."""
    from sacremoses.corpus import NonbreakingPrefixes

    return frozenset(NonbreakingPrefixes().words(language))


@cache
def _token_pattern() -> Any:
    import regex  # for its Unicode properties; imported late, since most commands never tokenise

    return regex.compile(_TOKEN)
