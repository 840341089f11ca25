from dataclasses import replace

import pytest

from corpora import (
    InputError,
    document_from_words,
    read_documents,
    sample_corpus,
    sentence_text,
    without_coreference,
    write_conllu,
)
from corpora.annotation import Draft, Span, annotate, ready_to_write
from scoring import score
from workflows import transfer_files
from workflows.printing import describe_projection

GOLD = sample_corpus() / "gold.de.conllu"


def translated():
    for document in read_documents(GOLD):
        words = [[f"{form}o" for form in sentence.forms] for sentence in document.sentences]
        yield replace(document_from_words(words, document.id), entities=document.entities)


@pytest.fixture
def models(tiny):
    return {name: value for name, value in tiny.items() if name != "cores"} | {"quiet": True}


@pytest.fixture
def text(tmp_path):
    """The gold documents in a language that adds a letter to every word, and the perfect links to it."""
    write_conllu(map(without_coreference, translated()), tmp_path / "text.conllu")
    links = (" ".join(f"{i}-{i}" for i in range(len(s.words))) for document in translated() for s in document.sentences)
    (tmp_path / "links").write_text("\n".join(links))
    return tmp_path / "text.conllu", tmp_path / "links"


def test_the_command_carries_entities_through_given_links(project, tiny_resolver, text, tmp_path):
    target, links = text
    options = ["--lang", "nds", "--links", links, "--resolver", tiny_resolver, "--method", "links"]
    process = project("transfer", GOLD, target, "-o", tmp_path / "out.conllu", *options, "--dropped", "none")
    assert process.returncode == 0, process.stderr
    assert "copied through links" in process.stdout
    assert score(translated(), read_documents(tmp_path / "out.conllu"), match="exact").conll > 95


def test_the_targets_own_coreference_is_ignored(models, text, tmp_path):
    write_conllu(translated(), tmp_path / "gold.conllu")
    for name, target in (("bare", text[0]), ("annotated", tmp_path / "gold.conllu")):
        transfer_files([GOLD], target, tmp_path / name, "nds", **models)
    assert (tmp_path / "bare").read_text() == (tmp_path / "annotated").read_text()


def test_the_heavier_of_two_sources_wins(models, text, tmp_path):
    def lumped(document):
        mentions = sorted((m for e in document.entities for m in e.mentions if len(m.nodes) == 1), key=order)
        return replace(document, entities=(replace(document.entities[0], mentions=tuple(mentions)),))

    def order(mention):
        return mention.sentence, mention.nodes

    write_conllu(map(lumped, read_documents(GOLD)), tmp_path / "lumped.conllu")
    target, links = text
    scores = []
    for weights in ([5, 1], [1, 5]):
        out = tmp_path / "out.conllu"
        sources = [GOLD, tmp_path / "lumped.conllu"]
        transfer_files(sources, target, out, "nds", links=[links] * 2, weights=weights, **models)
        scores.append(score(translated(), read_documents(out)).conll)
    assert scores[0] > scores[1]


def test_files_that_differ_in_their_sentences_are_aligned(models, text, tmp_path):
    shorter = [replace(document, sentences=document.sentences[1:]) for document in read_documents(text[0])]
    write_conllu(shorter, tmp_path / "shorter.conllu")
    result = transfer_files([GOLD], tmp_path / "shorter.conllu", tmp_path / "out.conllu", "nds", **models)
    assert result.documents == len(shorter)
    assert [len(d.sentences) for d in read_documents(tmp_path / "out.conllu")] == [len(d.sentences) for d in shorter]


def test_mistakes_are_named(models, text, tmp_path):
    target, links = text
    out = tmp_path / "out.conllu"
    (tmp_path / "short").write_text("0-0\n")
    for sources, out_path, options, message in [
        ([target], out, {}, "holds no coreference"),
        ([GOLD], target, {}, "would be overwritten"),
        ([GOLD, GOLD], out, {"links": [links]}, "one for each"),
        ([GOLD], out, {"links": [tmp_path / "short"]}, "1 lines of links"),
        ([GOLD], out, {"weights": [0]}, "greater than 0"),
        ([GOLD], out, {"max_docs": 3}, "no part in a transfer"),
    ]:
        with pytest.raises(InputError, match=message):
            transfer_files(sources, target, out_path, "nds", **models, **options)
    assert not out.exists()


def test_links_are_refused_for_a_target_that_would_be_split_again(models, text, tmp_path):
    documents = ("\n".join(map(sentence_text, document.sentences)) for document in read_documents(GOLD))
    (tmp_path / "raw.txt").write_text("\n\n".join(documents))
    with pytest.raises(InputError, match="is not tokenised"):
        transfer_files([GOLD], tmp_path / "raw.txt", tmp_path / "out.conllu", "de", links=[text[1]], **models)


def test_a_word_that_translates_nothing_is_reported_as_a_particle(tmp_path):
    pairs = [("Anna is glad . She rejoices .", "Anna ist froh . Sie freut sich .")] * 40
    english, german = ([line.split() for line in side] for side in zip(*pairs, strict=True))
    drafts = [Draft(Span(line, word, word, word), f"e{line}") for line in range(len(pairs)) for word in (0, 4)]
    write_conllu([ready_to_write(annotate(document_from_words(english, "a"), drafts)[0])], tmp_path / "en.conllu")
    write_conllu([ready_to_write(document_from_words(german, "a"))], tmp_path / "de.conllu")
    (tmp_path / "links").write_text("0-0 1-1 2-2 3-3 4-4 5-5 6-7\n" * len(pairs))
    files = [tmp_path / "en.conllu"], tmp_path / "de.conllu", tmp_path / "out.conllu"
    result = transfer_files(*files, "de", links=[tmp_path / "links"], quiet=True)
    assert result.particles == ["sich"]
    assert "Taken for particles, not mentions: sich" in describe_projection(vars(result))
