from collections import Counter
from dataclasses import replace
from itertools import islice
from tempfile import TemporaryFile

import pytest
import torch

from corpora import InputError, document_from_words, read_documents, write_conllu
from corpora.annotation import Draft, Span, annotate, certainty
from resolvers import RECIPES, Corpus, Resolver, fine_tuning, read_config, train, training
from resolvers.examples import Examples
from resolvers.model import read_tensors
from scoring import score
from tests.corpora.helpers import as_singletons
from workflows.training_job import corpora_of


def corpus(documents, path, scheme):
    write_conllu(documents, path)
    return Corpus((path,), scheme)


def mention_probability(folder, document, scheme, head):
    analysis = Resolver.load(folder).analyse(document, scheme, spare_threshold=0)
    found = [m for entity in analysis.entities for m in entity.mentions if (m.sentence, m.head) == head]
    return max((certainty(mention, "prob") for mention in found), default=0)


def test_an_interrupted_training_ends_with_the_same_weights(tiny_settings, german, tmp_path, monkeypatch):
    settings = replace(tiny_settings, epochs=6, dropout=0.1, word_dropout=0.1)
    whole = train([german], tmp_path / "whole", settings)
    monkeypatch.setattr(training, "CHECKPOINT_SECONDS", 0)

    def interrupt(done, total):
        if done > 0.7 * total:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train([german], tmp_path / "parts", settings, progress=interrupt)
    shares = []
    resumed = train([german], tmp_path / "parts", settings, progress=lambda done, total: shares.append(done / total))
    assert shares[0] > 0.3
    assert resumed.losses == whole.losses
    first, second = (read_tensors(tmp_path / name / "weights.safetensors") for name in ("whole", "parts"))
    assert all(torch.equal(first[name], second[name]) for name in first)
    assert sorted(path.name for path in (tmp_path / "parts").iterdir()) == ["resolver.json", "weights.safetensors"]


def test_the_result_is_averaged_with_the_model_to_start_from(tiny_resolver, tiny_settings, spanish, tmp_path):
    for share in (0, 0.25):
        settings = replace(tiny_settings, epochs=4, evaluations=2, init_share=share)
        train([spanish], tmp_path / str(share), settings, init=tiny_resolver)
    folders = tiny_resolver, tmp_path / "0", tmp_path / "0.25"
    start, trained, averaged = (read_tensors(folder / "weights.safetensors") for folder in folders)
    name = "linker.query.weight"
    assert not torch.allclose(trained[name], averaged[name], atol=1e-3)
    assert torch.allclose(0.25 * start[name] + 0.75 * trained[name], averaged[name], atol=1e-3)
    # The model to start from knows no zeros, so its layers for them are only noise.
    assert torch.equal(trained["zeros.input.weight"], averaged["zeros.input.weight"])
    assert torch.equal(trained["mentions.input.weight"], averaged["mentions.input.weight"])


def test_evaluating_the_average_does_not_disturb_training(tiny_resolver, tiny_settings, spanish, tmp_path):
    settings = replace(tiny_settings, epochs=12, evaluations=4, init_share=0.5)
    evaluated = train([spanish], tmp_path / "a", settings, init=tiny_resolver, dev=[spanish])
    assert len(evaluated.dev_scores) > 1
    assert evaluated.losses == train([spanish], tmp_path / "b", settings, init=tiny_resolver).losses


def test_a_timid_model_gets_the_threshold_that_gives_the_labels_rate(tiny_settings, spanish, spanish_key, tmp_path):
    def zeros(documents):
        return sum(len(sentence.empty_nodes) for document in documents for sentence in document.sentences)

    def found(name, **changes):
        train([spanish], tmp_path / name, replace(tiny_settings, **changes))
        return zeros(map(Resolver.load(tmp_path / name).resolve, spanish_key)) / zeros(spanish_key)

    assert found("fixed", epochs=20) < 0.5
    assert found("matched", epochs=20, zero_threshold=None) == pytest.approx(1, abs=0.25)
    assert found("untrained", steps=1, zero_threshold=None) < 0.25


def test_schemes_on_one_text_are_kept_apart(tiny_settings, german, german_key, tmp_path):
    other = corpus(map(as_singletons, german_key), tmp_path / "apart.conllu", "apart")
    settings = replace(tiny_settings, best_per_corpus=True)
    log = train([german, other], tmp_path / "model", settings, dev=[german, other])
    resolver = Resolver.load(tmp_path / "model")
    linked, unlinked = ([resolver.resolve(d, scheme) for d in german_key] for scheme in ("sample", "apart"))
    assert score(german_key, linked).conll > 70 > 20 > score(german_key, unlinked).conll
    assert log.words < 1.1 * settings.epochs * sum(document.word_count for document in german_key)
    assert Resolver.load(tmp_path / "model" / "best-1-sample").config == resolver.config


@pytest.mark.parametrize(("mixing", "share"), [("uniform", 0.5), ("linear", 0.1), ("sqrt", 0.25), ("log", 0.346)])
def test_mixing_gives_each_corpus_its_share_of_words(tmp_path, mixing, share):
    def documents(name, count, length):
        texts = (document_from_words([[f"{name}{number}"] * length]) for number in range(count))
        return [annotate(text, [Draft(Span(0, 0, 0, 0), "e1")])[0] for text in texts]

    small = corpus(documents("a", 5, 2), tmp_path / "small.conllu", "small")
    large = corpus(documents("b", 9, 10), tmp_path / "large.conllu", "large")
    with TemporaryFile() as spool:
        drawn = Counter(
            example.annotations[0][0] for example in islice(Examples([small, large], spool).endless(mixing, 1), 20000)
        )
    assert 2 * drawn[0] / (2 * drawn[0] + 10 * drawn[1]) == pytest.approx(share, abs=0.02)


def test_an_unlabelled_singleton_is_no_negative_example(tiny_settings, german_key, tmp_path):
    key = german_key[0]
    lone = key.entities[0].mentions[0]
    singletons = corpus([as_singletons(key)], tmp_path / "all.conllu", "all")
    chains = corpus([replace(key, entities=key.entities[1:])], tmp_path / "chains.conllu", "chains")
    train([singletons, chains], tmp_path / "model", replace(tiny_settings, epochs=150))
    assert mention_probability(tmp_path / "model", key, "chains", (lone.sentence, lone.head)) > 0.5


@pytest.mark.parametrize(("comments", "survives"), [((), False), (("# masked = few links",), True)])
def test_a_masked_sentence_teaches_nothing(tiny_resolver, tiny_settings, german_key, tmp_path, comments, survives):
    key = german_key[0]
    first = key.entities[0].mentions[0]
    sentences = list(key.sentences)
    sentences[first.sentence] = replace(sentences[first.sentence], comments=comments)
    entities = (replace(e, mentions=tuple(m for m in e.mentions if m.sentence != first.sentence)) for e in key.entities)
    gapped = replace(key, sentences=tuple(sentences), entities=tuple(e for e in entities if e.mentions))
    train([corpus([gapped], tmp_path / "gap.conllu", "sample")], tmp_path / "model", tiny_settings, init=tiny_resolver)
    assert (mention_probability(tmp_path / "model", key, "sample", (first.sentence, first.head)) > 0.5) == survives


def test_syntax_is_learnt_from_real_trees_only(tiny_resolver, tiny_settings, tmp_path):
    assert not read_config(tiny_resolver).knows_syntax
    (tmp_path / "tree.conllu").write_text(
        "# global.Entity = eid-etype-head-other\n"
        "1\tShe\t_\tPRON\t_\tPronType=Prs\t3\tnsubj\t_\tEntity=(e1--1)\n"
        "2\thad\t_\tAUX\t_\tVerbForm=Fin\t3\taux\t_\t_\n"
        "3\tleft\t_\tVERB\t_\t_\t0\troot\t_\t_\n\n"
    )
    train([Corpus((tmp_path / "tree.conllu",), "ud")], tmp_path / "model", tiny_settings)
    analysis = Resolver.load(tmp_path / "model").analyse(document_from_words([["She", "had", "left"]]))
    assert [(word.upos, word.head, word.deprel) for word in analysis.sentences[0].words] == [
        ("PRON", 3, "nsubj"),
        ("AUX", 3, "aux"),
        ("VERB", 0, "root"),
    ]


def test_a_corpus_without_heads_trains(project, tiny_settings, german, tmp_path):
    project("convert", german.paths[0], "-o", tmp_path / "headless.conll")
    files = Corpus((tmp_path / "headless.conll",), "spans")
    assert not next(read_documents(files.paths[0])).has_heads
    assert train([files], tmp_path / "model", tiny_settings, dev=[files]).dev_scores[-1][1] > 70


def test_the_gpu_recipe_trains_the_whole_encoder(tiny_encoder, german, tmp_path):
    log = train([german], tmp_path, replace(RECIPES["gpu"], encoder=str(tiny_encoder), steps=8, batch_size=2))
    assert log.steps == 8
    name = "encoder.layer.0.output.dense.weight"
    tuned = read_tensors(tmp_path / "weights.safetensors")[f"encoder.model.{name}"]
    assert not torch.equal(tuned, read_tensors(tiny_encoder / "model.safetensors")[name])
    loaded = Resolver.load(tmp_path).models[0].encoder.model.get_parameter(name)
    assert torch.equal(loaded, tuned.to(loaded))


def test_a_whole_encoder_learns_zeros_when_trained_on(tiny_settings, german, spanish, spanish_key, tmp_path):
    train([german], tmp_path / "whole", replace(tiny_settings, adapter_rank=0, steps=4))
    settings = replace(fine_tuning(read_config(tmp_path / "whole")), epochs=50, dropout=0, word_dropout=0)
    train([spanish], tmp_path / "model", settings, init=tmp_path / "whole")
    assert score(spanish_key, map(Resolver.load(tmp_path / "model").resolve, spanish_key))["zero"].f1 > 20


def test_t5_trains_at_512_subwords_and_predicts_at_2560(german, german_key, tmp_path):
    train([german], tmp_path, replace(RECIPES["cpu"], encoder="google-t5/t5-small", adapter_rank=4, steps=3))
    resolver = Resolver.load(tmp_path)
    assert (resolver.config.window, resolver.window) == (512, 2560)
    long = replace(german_key[0], sentences=german_key[0].sentences * 4)
    analysis = resolver.analyse(long, spare_threshold=0)
    assert (
        max(mention.sentence for entity in analysis.entities for mention in entity.mentions) == len(long.sentences) - 1
    )


def test_one_epoch_reads_a_single_document_to_its_end(tiny_settings, german_key, tmp_path):
    long = replace(german_key[0], sentences=german_key[0].sentences * 5)
    log = train([corpus([long], tmp_path / "a.conllu", "a")], tmp_path / "model", replace(tiny_settings, epochs=1))
    assert (log.documents, log.words) == (1, long.word_count)


def test_a_finished_model_is_not_overwritten(tiny_resolver, tiny_settings, german):
    with pytest.raises(InputError, match="would be lost"):
        train([german], tiny_resolver, tiny_settings)


def test_files_of_one_scheme_are_one_corpus(german, spanish):
    files = [str(german.paths[0]), str(spanish.paths[0])]
    assert corpora_of(files, "mine") == [Corpus(german.paths + spanish.paths, "mine")]


def test_text_without_mentions_is_refused(tiny_settings, tmp_path):
    with pytest.raises(InputError, match="no coreference to train on"):
        train([corpus([document_from_words([["a"]])], tmp_path / "a.conllu", "a")], tmp_path / "model", tiny_settings)


@pytest.mark.parametrize(
    ("name", "scheme"),
    [("en_gum-corefud-train.conllu", "en_gum"), ("de_x/dev.conllu.xz", "de_x"), ("corrected.conllu", "corrected")],
)
def test_a_file_name_gives_the_scheme(tmp_path, name, scheme):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).touch()
    assert corpora_of([str(tmp_path / name)])[0].scheme == scheme
    assert corpora_of([f"mine={tmp_path / name}"]) == [Corpus((tmp_path / name,), "mine")]


def test_the_command_trains_on_from_a_model(project, tiny_resolver, spanish, tmp_path):
    file = spanish.paths[0]
    result = project("train", f"es={file}", "--dev", file, "--init", tiny_resolver, "--steps", 4, "-o", tmp_path)
    assert result.returncode == 0, result.stderr
    assert "(kept)" in result.stdout
    assert read_config(tmp_path).schemes["es"].zeros


def test_the_command_refuses_an_unknown_setting(project, german, tmp_path):
    result = project("train", german.paths[0], "--recipe", "cpu", "--set", "speed=9", "-o", tmp_path)
    assert (result.returncode, "Unknown setting speed" in result.stderr) == (2, True)
