"""A real Stanza pipeline, of tiny models trained here. They know little, so the tests ask about structure."""

import hashlib
import itertools
import json
import threading
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from corpora import (
    InputError,
    NodeId,
    check_parser,
    document_from_sentences,
    document_from_words,
    parse_document,
    read_documents,
    sentence_from_line,
    with_placeholder_trees,
)
from corpora.parallel import read_pair
from tests.corpora.helpers import columns, entity, mention, validator_errors

PROCESSORS = ["tokenize", "mwt", "pos", "lemma", "depparse"]
SEGMENTER = """--lang=es --steps=120 --eval_steps=120 --batch_size=6 --lr0=0.02 --emb_dim=12 --hidden_dim=16
    --dropout=0 --unit_dropout=0 --feat_unit_dropout=0"""
NETWORK = """--lang=es --max_steps=40 --eval_interval=40 --optim=adam --lr=0.02 --no_second_optim --no_pretrain
    --no_char --num_layers=1 --hidden_dim=24 --deep_biaff_hidden_dim=16 --word_emb_dim=12 --tag_emb_dim=12
    --word_cutoff=1 --dropout=0 --word_dropout=0.05"""
TEMPLATE = """
# text = La {0} {1} del {2}.
1   La  el  DET   _ Gender=Fem  2 det   _ _
2   {0} {0} NOUN  _ Gender=Fem  3 nsubj _ _
3   {1} {1} VERB  _ Person=3    0 root  _ _
4-5 del _   _     _ _           _ _     _ _
4   de  de  ADP   _ _           6 case  _ _
5   el  el  DET   _ Gender=Masc 6 det   _ _
6   {2} {2} NOUN  _ Gender=Masc 3 obl   _ SpaceAfter=No
7   .   .   PUNCT _ _           3 punct _ _
"""


def train_models(work, language_folder):
    from stanza.models import lemmatizer, mwt_expander, parser, tagger, tokenizer
    from stanza.utils.datasets import contract_mwt, prepare_tokenizer_data

    choices = list(itertools.product(["niña", "gata", "reina"], ["sale", "viene", "habla"], ["mar", "parque", "río"]))
    gold, text, labels, tokens, fused, output = (str(work / n) for n in ["g.conllu", "t", "l", "m", "f.conllu", "o"])
    (work / "g.conllu").write_text("".join(columns(TEMPLATE.format(*choice)) for choice in choices), "utf-8")
    lines = ["La {} {} del {}.".format(*choice) for choice in choices]
    (work / "t").write_text("\n\n".join(" ".join(lines[at : at + 3]) for at in range(0, len(lines), 3)), "utf-8")
    prepare_tokenizer_data.main([text, gold, "-o", labels, "-m", tokens])
    contract_mwt.contract_mwt(gold, fused)

    lexicon = ["--dict_only", "--train_file", gold, "--output_file", output]
    network = [*NETWORK.split(), "--train_file", gold, "--eval_file", gold]
    segmenter = [*SEGMENTER.split(), "--txt_file", text, "--label_file", labels, "--mwt_json_file", tokens]
    segmenter += ["--dev_txt_file", text, "--dev_label_file", labels, "--dev_conll_gold", gold, "--conll_file", output]
    recipes = [
        (tokenizer, segmenter),
        (mwt_expander, [*lexicon, "--lang=es", "--eval_file", fused, "--gold_file", gold]),
        (tagger, [*network, "--composite_deep_biaff_hidden_dim=8", "--batch_size=16"]),
        (lemmatizer, [*lexicon, "--eval_file", gold]),
        (parser, [*network, "--batch_size=100", "--no_checkpoint"]),
    ]
    for name, (trainer, options) in zip(PROCESSORS, recipes, strict=True):
        folder = language_folder / name
        folder.mkdir(parents=True)
        trainer.main([*options, "--cpu", "--shorthand=es_tiny", f"--save_dir={folder}", "--save_name=tiny.pt"])


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stanza")
    train_models(tmp_path_factory.mktemp("training"), folder / "es")
    sums = {name: hashlib.md5((folder / "es" / name / "tiny.pt").read_bytes()).hexdigest() for name in PROCESSORS}
    spanish = {"lang_name": "Spanish", "packages": {"default": dict.fromkeys(PROCESSORS, "tiny")}}
    spanish |= {name: {"tiny": {"md5": sums[name]}} for name in PROCESSORS}
    resources = {"es": spanish, "xx": {"lang_name": "Tokens only", "tokenize": {}}}
    (folder / "resources.json").write_text(json.dumps(resources))
    return folder


@pytest.fixture(autouse=True)
def installed(models, monkeypatch):
    monkeypatch.setenv("STANZA_RESOURCES_DIR", str(models))


def test_each_line_stays_one_sentence_and_gets_multiword_tokens():
    lines = ["La niña sale del mar.", "", "La gata viene del río. La reina habla del parque.", "x" * 1500 + "."]
    document = parse_document(document_from_sentences(sentence_from_line(line, "es") for line in lines), "es")
    assert document.sentences[0].forms == ["La", "niña", "sale", "de", "el", "mar", "."]
    assert [token.form for token in document.sentences[0].multiword_tokens] == ["del"]
    assert [sentence.comment("text") or "" for sentence in document.sentences] == lines
    assert all(sentence.has_tree for sentence in document.sentences if sentence.words)
    assert validator_errors([document]) == []


def test_given_words_stay_and_their_mentions_get_heads():
    words = [["La", "niña", "sale", "de", "el", "mar", "."], ["La", "gata", "viene", "del", "río Ebro."]]
    document = replace(document_from_words(words), entities=(entity("e1", mention(1, 2)),))
    document = parse_document(with_placeholder_trees(document), "es")
    assert [sentence.forms for sentence in document.sentences] == words
    assert document.entities[0].mentions[0].head == NodeId(2)
    assert parse_document(document, "es") == document
    assert validator_errors([document]) == []


@pytest.mark.parametrize(("stop", "length"), [(".", 7), (" .", 6)], ids=["raw", "tokenised"])
def test_running_text_is_segmented(stop, length, tmp_path):
    text = "La niña sale del mar. La gata viene del río.\n\nLa reina habla del mar."
    (tmp_path / "a.txt").write_text(text.replace(".", stop), "utf-8")
    [document] = read_documents(tmp_path / "a.txt", lang="es", parse=True)
    assert [len(sentence.words) for sentence in document.sentences] == [length] * 3
    assert validator_errors([document]) == []


@pytest.mark.parametrize("lang", ["qq", "xx"])
def test_a_language_without_a_parser_is_refused(lang):
    with pytest.raises(InputError, match=f"Stanza has no parser for '{lang}'"):
        check_parser(lang)


def test_parsing_needs_a_language(tmp_path):
    with pytest.raises(InputError, match="--lang"):
        list(read_documents(tmp_path, parse=True))


@pytest.fixture
def served(tmp_path):
    """A folder, and the address of a loopback server for it."""
    folder = tmp_path / "served"
    folder.mkdir()
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01}).start()
        yield folder, f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_failed_downloads_are_explained_and_a_later_one_succeeds(models, served, tmp_path, monkeypatch):
    from stanza.resources import common

    folder, address = served
    monkeypatch.setenv("STANZA_RESOURCES_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("STANZA_RESOURCES_URL", address)
    with pytest.raises(InputError, match=r"could not be downloaded.*404.*without --parse"):
        check_parser("es")

    resources = json.loads((models / "resources.json").read_text()) | {"url": address + "/{lang}/{filename}"}
    (folder / f"resources_{common.DEFAULT_RESOURCES_VERSION}.json").write_text(json.dumps(resources))
    with pytest.raises(InputError, match="could not be downloaded"):
        check_parser("es")

    (folder / "es").symlink_to(models / "es")
    assert parse_document(document_from_words([["La", "niña", "sale"]]), "es").sentences[0].has_tree


def test_parallel_text_is_parsed_on_both_sides(tmp_path):
    (tmp_path / "raw.txt").write_text("La niña sale del mar.\nLa gata viene.\nLa reina habla.\n", "utf-8")
    (tmp_path / "tokenised.txt").write_text("La niña sale del mar .\n\nLa reina habla .\n", "utf-8")
    files = tmp_path / "raw.txt", tmp_path / "tokenised.txt"
    [pair] = read_pair(*files, "es", "es", parse=True)
    assert [len(sentence.words) for sentence in pair.source.sentences] == [7, 4, 4]
    assert [len(sentence.words) for sentence in pair.target.sentences] == [6, 0, 4]
    assert pair.source.sentences[0].has_tree and pair.target.sentences[0].has_tree
    with pytest.raises(InputError, match="no parser for 'qq'"):
        read_pair(*files, "es", "qq", parse=True)
