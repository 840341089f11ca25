"""UD tokens, tags and trees from Stanza. Its models are kept in STANZA_RESOURCES_DIR, and downloaded if missing."""

import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, Literal

from corpora.document import PLACEHOLDER_COMMENT, Document, MultiwordToken, Node, NodeId, Sentence
from corpora.errors import InputError
from corpora.heads import with_tree_heads
from corpora.sentences import NO_SPACE_AFTER, clean_form, sentence_text
from corpora.text import document_from_paragraphs, document_from_text, split_paragraphs
from corpora.tokenise import is_tokenised

_CONNECT_SECONDS = 15
_LONGEST_TOKEN = 1000  # Stanza's default would replace a long web address with <UNK>

_Input = Literal["words", "lines", "text"]


def check_parser(lang: str) -> None:
    """Downloads and loads the language's models, or raises InputError: call it before any long work."""
    _pipeline(lang, _model_folder(), "lines")


def parse_document(document: Document, lang: str, keep_words: bool | None = None) -> Document:
    """Parses the sentences that have no tree. Each stays one sentence, in its place.

    Without `keep_words`, Stanza finds the words and multiword tokens too. By default, words are kept in a document that
    is annotated, or came tokenised: one in which a space follows every word.
    """
    if keep_words is None:
        keep_words = _has_given_words(document)
    waiting = {index: s for index, s in enumerate(document.sentences) if s.words and not s.has_tree}
    if not waiting:
        return document
    if keep_words:
        parsed = _pipeline(lang, _model_folder(), "words")([sentence.forms for sentence in waiting.values()])
        done = [_with_syntax(old, new.words) for old, new in zip(waiting.values(), parsed.sentences, strict=True)]
    else:
        texts = [sentence_text(sentence) for sentence in waiting.values()]
        results = _pipeline(lang, _model_folder(), "lines").bulk_process(texts)
        done = [
            replace(_sentence(result.sentences[0], text), comments=old.comments) if result.sentences else old
            for old, text, result in zip(waiting.values(), texts, results, strict=True)
        ]
    sentences = list(document.sentences)
    for index, sentence in zip(waiting, done, strict=True):
        sentences[index] = replace(sentence, comments=tuple(c for c in sentence.comments if c != PLACEHOLDER_COMMENT))
    return with_tree_heads(replace(document, sentences=tuple(sentences)))


def parse_text(text: str, lang: str, id: str = "document") -> Document:
    """Running text, with Stanza's sentence boundaries too. Tokenised text keeps its words and sentences."""
    paragraphs = split_paragraphs(text)
    lines = [" ".join(line.split()) for paragraph in paragraphs for line in paragraph]
    if not lines or is_tokenised(lines):
        return parse_document(document_from_text(text, lang, id), lang, keep_words=True)
    results = _pipeline(lang, _model_folder(), "text").bulk_process(lines)
    by_line = iter([_sentence(s, line) for s in result.sentences] for line, result in zip(lines, results, strict=True))
    return document_from_paragraphs([[s for _ in paragraph for s in next(by_line)] for paragraph in paragraphs], id)


def _has_given_words(document: Document) -> bool:
    return (
        bool(document.entities)
        or any(sentence.empty_nodes or sentence.multiword_tokens for sentence in document.sentences)
        or not any(NO_SPACE_AFTER in word.misc for sentence in document.sentences for word in sentence.words)
    )


def _with_syntax(sentence: Sentence, parsed: Iterable[Any]) -> Sentence:
    words = (_annotated(word, analysis) for word, analysis in zip(sentence.words, parsed, strict=True))
    return replace(sentence, words=tuple(words))


def _annotated(word: Node, analysis: Any) -> Node:
    return word._replace(
        lemma=clean_form(analysis.lemma or "_"),
        upos=analysis.upos or "X",
        xpos=analysis.xpos or "_",
        feats=analysis.feats or "_",
        head=analysis.head,
        deprel=analysis.deprel if analysis.head else "root",
        deps="_",
    )


def _sentence(parsed: Any, text: str) -> Sentence:
    """Forms come from the text itself, so that they spell it whatever Stanza has normalised."""
    words: list[Node] = []
    tokens = []
    for token, following in zip(parsed.tokens, [*parsed.tokens[1:], None], strict=True):
        form = clean_form(text[token.start_char : token.end_char])
        misc = NO_SPACE_AFTER if following and following.start_char == token.end_char else "_"
        if len(token.words) == 1:
            words.append(_annotated(Node(NodeId(len(words) + 1), form, misc=misc), token.words[0]))
            continue
        tokens.append(MultiwordToken(len(words) + 1, len(words) + len(token.words), form, misc=misc))
        words += [_annotated(Node(NodeId(word.id), clean_form(word.text)), word) for word in token.words]
    return Sentence(tuple(words), multiword_tokens=tuple(tokens))


def _model_folder() -> Path:
    from stanza.resources.common import DEFAULT_MODEL_DIR

    return Path(os.environ.get("STANZA_RESOURCES_DIR", DEFAULT_MODEL_DIR))


@lru_cache(maxsize=4)
def _pipeline(lang: str, folder: Path, given: _Input) -> Any:
    import stanza

    load = partial(
        stanza.Pipeline,
        lang,
        dir=str(folder),
        processors="tokenize,pos,lemma,depparse",  # Stanza adds mwt where the language has it
        tokenize_pretokenized=given == "words",
        tokenize_no_ssplit=given == "lines",
        tokenize_max_seqlen=_LONGEST_TOKEN,
        logging_level="ERROR",
    )
    # Stanza has no error of its own: it passes on those of requests, of the model hub and of torch.
    try:
        _check_language(lang, folder)
        with suppress(Exception):  # models that are in place need no network, which compute nodes may lack
            return load(download_method=None)
        return load(download_method="reuse_resources")
    except InputError:
        raise
    except Exception as error:
        raise InputError(
            f"Stanza's models for {lang!r} could not be downloaded or loaded ({type(error).__name__}: {error}). "
            f"Put them in {folder} with stanza.download({lang!r}), or go without --parse."
        ) from error


def _check_language(lang: str, folder: Path) -> None:
    import requests
    from stanza.resources import common

    if not (folder / "resources.json").exists():
        # Stanza's own request has no timeout, and would hang behind a firewall that drops packets.
        address = os.environ.get("STANZA_RESOURCES_URL", common.DEFAULT_RESOURCES_URL)
        requests.head(address, timeout=_CONNECT_SECONDS)
        common.download_resources_json(str(folder), resources_url=address)
    models = common.get_language_resources(common.load_resources_json(str(folder)), lang.lower())
    if not models or "depparse" not in models:
        raise InputError(f"Stanza has no parser for {lang!r}. Check the code, or go without --parse.")
