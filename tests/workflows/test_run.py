import json
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from corpora import Entity, InputError, Mention, Node, NodeId, read_documents, sample_corpus, write_conllu
from corpora.parallel import read_parallel
from corpora.sentences import sentence_text
from resolvers import Corpus, read_config, train
from scoring import score
from workflows.printing import describe_run

GOLD = sample_corpus() / "gold.de.conllu"


def texts(path):
    return [tuple(map(sentence_text, document.sentences)) for document in read_documents(path)]


def test_a_run_leaves_a_valid_corpus_a_model_and_its_account(reference):
    folder, process = reference
    validator = [Path(sys.executable).with_name("udvalidate"), "--lang", "ud", "--level", "2", "--coref"]
    for name in ("projected.conllu", "source.conllu"):
        assert subprocess.run([*validator, folder / name], capture_output=True).returncode == 0
    documents = list(read_documents(folder / "projected.conllu"))
    assert len(documents) == 20
    assert [source.id for source in read_documents(folder / "source.conllu")] == [each.id for each in documents]
    assert any(document.entities for document in documents)
    assert read_config(folder / "model").default_scheme == "sample"
    assert "<html" in (folder / "report.html").read_text()
    for expected in ("zero-shot", "matched", "only show the mechanics", str(Path("runs/en-de/projected.conllu"))):
        assert expected in process.stdout
    assert "of disk" in process.stderr
    assert "Traceback" not in process.stderr


def test_the_scores_are_those_of_the_predictions(reference):
    folder, process = reference
    [gold] = json.loads((folder / "scores.json").read_text())["gold"]
    for side, name in (("zero_shot", "zero-shot"), ("projected", "projected")):
        conll = score(read_documents(GOLD), read_documents(folder / f"predictions/gold.de.{name}.conllu")).conll
        assert gold[side]["interval"][0] <= gold[side]["conll"] == conll <= gold[side]["interval"][1]
        assert f"{conll:.1f}" in process.stdout
    assert gold["comparison"]["gain"] == pytest.approx(gold["projected"]["conll"] - gold["zero_shot"]["conll"])


def test_zero_shot_counts_under_its_best_scheme(run, two_scheme_model):
    result = run("en-es", resolver=two_scheme_model, max_docs=3)
    [gold] = result.scores["gold"]
    by_scheme = gold["zero_shot_by_scheme"]
    assert gold["zero_shot_scheme"] == "zeros"
    assert gold["zero_shot"]["conll"] == by_scheme["zeros"] > by_scheme["apart"] + 30
    assert gold["comparison"]["gain"] == pytest.approx(gold["projected"]["conll"] - by_scheme["zeros"])
    answers = read_documents(result.folder / "predictions/gold.es.zero-shot.conllu")
    assert score(read_documents(gold["path"]), answers).conll == by_scheme["zeros"]
    for shown in (describe_run(result.scores, result.folder), (result.folder / "report.html").read_text()):
        assert "--scheme zeros" in shown


def test_an_ensemble_is_tried_under_the_schemes_that_its_members_share(run, two_scheme_model, tiny_settings, tmp_path):
    corpus = Corpus((sample_corpus() / "gold.es.conllu",), "zeros")
    train([corpus], tmp_path / "member", replace(tiny_settings, epochs=1))
    result = run("en-es", resolver=[two_scheme_model, tmp_path / "member"], scheme="zeros", max_docs=3)
    assert [list(gold["zero_shot_by_scheme"]) for gold in result.scores["gold"]] == [["zeros"]]
    assert not any("--scheme" in note for note in result.scores["notes"])


def test_training_choosing_and_judging_use_different_documents(reference):
    [corpus] = (reference[0] / "cache" / "corpus").glob("*/")
    parts = [texts(corpus / f"{name}.conllu") for name in ("train", "dev", "held-out")]
    assert all(parts)
    assert sorted(text for part in parts for text in part) == sorted(texts(reference[0] / "projected.conllu"))


def test_an_unchanged_run_starts_no_cluster_and_loads_no_model(reference):
    folder, _ = reference
    before = (folder / "report.html").stat().st_mtime_ns
    script = (
        "import sys, workflows; [result] = workflows.run(config=sys.argv[1]);"
        "print(result.work, result.scores['pair'], {'torch', 'distributed'} & set(sys.modules))"
    )
    process = subprocess.run([sys.executable, "-c", script, folder / "run.toml"], capture_output=True, text=True)
    assert process.stdout == "() en-de set()\n", process.stderr
    assert (folder / "report.html").stat().st_mtime_ns == before


def test_a_dry_run_shows_the_plan_and_writes_nothing(project, tiny_config, tmp_path):
    process = project("run", "en-de", "--config", tiny_config, "--dry-run", "--max-docs", 7, cwd=tmp_path)
    assert process.returncode == 0, process.stderr
    assert all(part in process.stdout for part in ("resolve the source", "7 documents", "About ", "of disk"))
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["en-de", "--corpus", "absent"], "no such corpus"),
        (["en-de", "--gold", GOLD, "absent.conllu"], "absent.conllu: no such file"),
        (["en-de", "--gold", "uneven.en"], "holds no coreference"),
        (["english"], "not a language pair"),
        (["en-sw"], "Give --corpus"),
        (["en-de", "en-es", "--gold", GOLD], "{lang}"),
        (["en-de", "--set", "training.step=5"], "Did you mean training.steps?"),
        (["en-de", "--set", "quiet=true"], "Unknown setting quiet"),
        (["en-de", "--scheme", "none"], "no scheme 'none'"),
        (["en-de", "--corpus", "uneven"], "uneven.de has 1"),
        (["en-de", "--resolver", "nobody/nothing"], "cannot be downloaded"),
    ],
)
def test_a_mistake_gets_one_message_before_any_work(project, tiny_config, tmp_path, monkeypatch, arguments, message):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    (tmp_path / "uneven.en").write_text("One .\nTwo .\n")
    (tmp_path / "uneven.de").write_text("Eins .\n")
    process = project("run", *arguments, "--config", tiny_config, cwd=tmp_path)
    assert (process.returncode, process.stdout) == (2, "")
    *progress, error = process.stderr.splitlines()
    assert progress in ([], ["en-de: reading the corpus."])
    assert message in error


def test_documents_that_overlap_gold_are_dropped_and_headless_gold_is_matched_exactly(run, reference, tmp_path):
    leaked = list(read_documents(reference[0] / "projected.conllu"))[2]
    sentences = [sentence.forms for sentence in leaked.sentences]
    (tmp_path / "leak.jsonl").write_text(json.dumps({"sentences": sentences, "clusters": [[[0, 0], [5, 5]]]}))
    result = run(gold=[tmp_path / "leak.jsonl", GOLD], max_docs=5)
    [dropped] = result.scores["left_out"]
    assert dropped["document"] == leaked.id
    assert "overlaps" in dropped["reason"]
    assert tuple(map(sentence_text, leaked.sentences)) not in texts(result.folder / "projected.conllu")
    assert [gold["match"] for gold in result.scores["gold"]] == ["exact", "head"]
    assert any("exact match" in note for note in result.scores["notes"])
    assert result.scores["documents"] == {"train": 4, "dev": 0, "held-out": 0}


def test_gold_with_zeros_is_also_scored_without_them(run, tmp_path):
    document = next(read_documents(GOLD))
    zero = NodeId(1, 1)
    last = replace(document.sentences[-1], empty_nodes=(Node(zero, "_", deps="1:nsubj"),))
    chain = max(document.entities, key=lambda entity: len(entity.mentions))
    others = tuple(entity for entity in document.entities if entity is not chain)
    chain = replace(chain, mentions=(*chain.mentions, Mention(len(document.sentences) - 1, (zero,), zero)))
    with_zero = replace(document, sentences=(*document.sentences[:-1], last), entities=(chain, *others))
    write_conllu([with_zero], tmp_path / "zeros.conllu")
    result = run(gold=tmp_path / "zeros.conllu", max_docs=2)
    [gold] = result.scores["gold"]
    assert gold["without_zeros"]["zero_shot"]["conll"] > gold["zero_shot"]["conll"]
    assert "zeros alone" in describe_run(result.scores, result.folder)


def test_a_source_annotation_takes_the_resolvers_place(run, tmp_path):
    sources = [pair.source for pair in read_parallel(sample_corpus() / "parallel", "en", "de")][:3]
    firsts = tuple(Mention(sentence, (NodeId(1),), NodeId(1)) for sentence in range(4))
    annotated = [replace(source, entities=(Entity("e1", firsts),)) for source in reversed(sources)]
    write_conllu(annotated, tmp_path / "own.conllu")
    result = run(source_annotation=tmp_path / "own.conllu", max_docs=4)
    assert sum(sum(counts.values()) for counts in result.scores["fates"].values()) == 3 * len(firsts)
    assert ["source annotation" in each["reason"] for each in result.scores["left_out"]] == [True]


def test_sentences_are_aligned_when_asked(run, tmp_path):
    for lang, lines in (("en", 8), ("de", 7)):
        text = (sample_corpus() / f"parallel.{lang}").read_text().splitlines()[:lines]
        (tmp_path / f"loose.{lang}").write_text("\n".join(text))
    result = run(corpus=tmp_path / "loose", align_sentences=True)
    assert sum(map(len, texts(result.folder / "projected.conllu"))) >= 7
    assert "Sentence aligner" in (result.folder / "report.html").read_text()


def test_swapped_sides_end_the_run(run, tmp_path):
    for lang, other in (("en", "de"), ("de", "en")):
        shutil.copy(sample_corpus() / f"parallel.{lang}", tmp_path / f"swapped.{other}")
    with pytest.raises(InputError, match="swapped"):
        run(corpus=tmp_path / "swapped", check_translation=True)


def test_pairs_share_their_source_and_seeds_train_apart(run):
    german, spanish = run("en-de", "en-es", max_docs=4, seeds=[1, 2])
    assert [sum(work.stage == "source" for work in result.work) for result in (german, spanish)] == [1, 0]
    assert len(list((german.folder.parent / "cache" / "source").rglob("*.gz"))) == 4
    assert [(gold["seed"], gold["name"]) for gold in spanish.scores["gold"]] == [(1, "gold.es"), (2, "gold.es")]
    weights = {(german.folder / name / "weights.safetensors").read_bytes() for name in ("model", "model-seed2")}
    assert len(weights) == 2


def test_mixed_in_gold_is_trained_on(run):
    def trained_words(result):
        return json.loads((result.folder / "timings.json").read_text())["stages"]["training"]["words"]

    alone = trained_words(run(max_docs=2))
    mixed = run(max_docs=2, mix=sample_corpus() / "gold.es.conllu", mix_scheme="spanish")
    assert trained_words(mixed) > alone
    assert "spanish" in read_config(mixed.folder / "model").schemes


def test_the_settings_that_an_earlier_release_stored_still_run(run):
    result = run("en-es", config=Path(__file__).with_name("stored") / "run-0.1.0.toml", max_docs=3, scheme="sample")
    assert read_config(result.folder / "model").schemes["sample"].zero_threshold == 0.35
