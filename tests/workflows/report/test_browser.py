"""Both pages in headless Chromium."""

import re
from collections import Counter
from dataclasses import replace

import pytest

from corpora import Entity, Mention, NodeId, Statistics
from workflows.report import Agreement, LeftOut, Model, Stage, Tally, Training, write_report, write_view

from .pages import ENGLISH, SPANISH, document, gold_result, run_summary, sample, save

MARKUP = "</script><!--<b>&amp;{{7*7}}\"'"


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    summary = run_summary(
        samples=[sample("doubtful", 0.35), sample("sure", 0.7)],
        gold=[gold_result("wwwwwwwr", "rrrrrrrr", name="a_long_name/" * 8)],
        agreement=Agreement(4, 51.0, 63.5),
        training=Training([(step, 1 / step) for step in range(1, 500)], [(0, 51.0), (250, 64.0), (499, 62.0)], 250),
        drop_rates={"subject": 0.6},
        dropped_arguments=frozenset({"subject"}),
        stages=[Stage("align", 75), Stage("train", 7260)],
        left_out=[LeftOut(MARKUP, "overlaps a gold document")],
        models=[Model("Source resolver", "bundled", "CC BY-NC-SA 4.0")],
        notes=[MARKUP],
    )
    path = tmp_path_factory.mktemp("run") / "report.html"
    write_report(summary, path)
    return path


@pytest.fixture
def view(tmp_path, visit):
    def open_view(*documents, **others):
        files = {role: save(tmp_path / f"{role}.conllu", other) for role, other in others.items()}
        write_view(save(tmp_path / "corpus.conllu", *documents), tmp_path / "view.html", **files)
        return visit(tmp_path / "view.html")

    return open_view


def texts(page, selector):
    return [" ".join(text.split()) for text in page.locator(selector).all_text_contents()]


def mention(page, text):
    return page.locator("#rows .mention").filter(has_text=re.compile(f"^{text}$")).first


def test_the_report_gives_the_verdict_first_and_then_the_run(visit, report):
    page = visit(report)
    assert texts(page, "h1") == ["English to Spanish"]
    assert texts(page, "h2")[0] == "Projection beats zero-shot transfer"
    assert "Significant: +" in texts(page, ".gold")[0]
    assert texts(page, "#proxies .figure") == ["85.7%", "81.2%", "63.5"]
    assert texts(page, "#fates .total.lost td")[:4] == ["1", "0", "1", "14.3%"]
    assert texts(page, "#stages td:not(.bar)") == ["1 min 15 s", "2 h 1 min"]
    assert texts(page, "#models td") == ["bundled", "CC BY-NC-SA 4.0"]
    assert texts(page, ".note") == texts(page, "#left-out th") == [MARKUP]
    assert page.locator("#training .chosen").count() == 1


def test_a_run_that_projected_nothing_still_has_a_report(visit, tmp_path):
    nothing = run_summary(tally=Tally(masked=Counter(untranslated=3)), target_statistics=Statistics(), samples=[])
    write_report(replace(nothing, target_lang="x-y-z", training=Training([])), tmp_path / "report.html")
    page = visit(tmp_path / "report.html")
    assert texts(page, "h1, #verdict h2") == ["English to x-y-z", "No verdict without gold data"]
    assert texts(page, "#proxies .figure") == ["–"] * 3
    assert texts(page, "#masked tr > *") == ["untranslated", "3"]


def test_pointing_lights_the_chain_on_both_sides_and_the_links(visit, report):
    page = visit(report)
    mention(page, "the old clock").hover()
    assert texts(page, ".lit") == ["the old clock", "el viejo reloj", "it"]
    assert texts(page, ".linked") == ["the", "old", "clock", "el", "viejo", "reloj"]
    mention(page, "it").hover()
    assert "lost" in texts(page, "#details")[0]
    page.mouse.move(0, 0)
    assert texts(page, ".lit, .linked") == []


def test_links_count_words_and_pass_over_zeros(visit, report):
    page = visit(report)
    page.get_by_text("winds", exact=True).hover()
    assert texts(page, ".linked") == ["winds", "Da", "cuerda"]


def test_the_keyboard_reaches_mentions_chains_counterparts_and_marks(visit, report):
    page = visit(report)
    page.focus("#next-fault")
    page.keyboard.press("Tab")
    assert texts(page, ".lit") == ["Marta", "Marta", "She", "∅", "Her", "Sus"]
    for key, focused in ("n", "She"), ("c", "∅"), ("n", "Sus"), ("p", "∅"):
        page.keyboard.press(key)
        assert texts(page, ":focus") == [focused]
    assert "zero nsubj of Da" in texts(page, "#details")[0]
    page.keyboard.press("m")
    assert texts(page, ":focus") == ["it"]
    page.keyboard.press("Escape")
    assert texts(page, ".lit") == []


def test_the_address_remembers_the_chosen_document(visit, report):
    page = visit(report)
    assert texts(page, "option") == ["sure · confidence 0.60 (highest)", "doubtful · confidence 0.30 (lowest)"]
    page.click("#next-document")
    page.reload()
    mention(page, "Marta").click()
    assert "confidence 0.35" in texts(page, "#details")[0]


def test_a_narrow_dark_window_fits_and_stacks_the_sides(visit, report):
    page = visit(report, width=320, scheme="dark")
    page.click(".gold summary")
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    paper, ink = page.evaluate("[getComputedStyle(document.body)].flatMap((s) => [s.backgroundColor, s.color])")
    assert max(map(int, re.findall(r"\d+", paper))) < 60 < 180 < min(map(int, re.findall(r"\d+", ink)))
    source, target = (page.locator(".cell").nth(n).bounding_box() for n in (0, 1))
    assert target["y"] >= source["y"] + source["height"]


def test_corpus_text_stays_text(view):
    page = view(document(f"[e1 {MARKUP} ] [e1 it ]", id=MARKUP))
    mention(page, "it").press("n")
    assert texts(page, "option") == texts(page, ".quoted") == [MARKUP]
    assert page.locator("b").count() == 0
    assert "default-src 'none'" in page.get_attribute("meta[http-equiv]", "content")


def test_arabic_runs_right_to_left_even_after_a_latin_name(view):
    page = view(document("[e1 Marta ] تصلح الساعة القديمة", "Left as it was"))
    assert [sentence.get_attribute("dir") for sentence in page.locator(".cell p").all()] == ["rtl", "ltr"]
    assert mention(page, "Marta").bounding_box()["x"] > page.get_by_text("تصلح").bounding_box()["x"]


def test_crossing_and_discontinuous_mentions_light_their_own_words(view):
    def entity(name, *words):
        return Entity(name, (Mention(0, tuple(map(NodeId, words)), NodeId(words[0])),))

    page = view(
        replace(document("a b c d e f"), entities=(entity("e1", 1, 2, 3), entity("e2", 3, 4), entity("e3", 4, 6)))
    )
    assert texts(page, ".cell") == ["a b c d e f"]
    lit = []
    for stop in page.locator("#rows [tabindex]").all():
        stop.focus()
        lit.append(texts(page, ".lit"))
    assert lit == [["a b c"], ["c", "d"], ["d", "f"]]


def test_spacing_and_masked_sentences_come_from_the_file(view):
    plain = document("你 好")
    words = tuple(word._replace(misc="SpaceAfter=No") for word in plain.sentences[0].words)
    page = view(replace(plain, sentences=(replace(plain.sentences[0], words=words, comments=("# masked = noisy",)),)))
    assert texts(page, "[data-masked=noisy]") == ["你好"]


def test_source_response_and_key_stand_side_by_side(view):
    key = document(
        "[e1 Marta ] repara el viejo reloj .", "[e1 ∅ ] Da cuerda los domingos .", "Sus vecinos [e1 se ] quejan ."
    )
    page = view(SPANISH, source=ENGLISH, key=key)
    marks = {mark.text_content(): mark.get_attribute("data-fault") for mark in page.locator("#rows .fault").all()}
    assert marks == {"it": "lost", "Sus": "extra", "se": "missed"}
    assert texts(page, "#errors .figure")[1:] == ["1", "1", "0"]
    mention(page, "She").click()
    assert texts(page, ".current") == ["She", "∅", "∅"]


def test_singletons_can_be_put_away(view):
    page = view(ENGLISH)
    page.uncheck("#singletons")
    assert texts(page, "#rows [tabindex='0']") == ["Marta", "the old clock", "She", "it", "Her"]


def test_a_large_corpus_draws_one_document_and_lays_out_only_what_is_in_sight(view):
    long = document(*["[e1 Marta ] repairs the old clock ."] * 1000, id="long")
    page = view(long, *(document("Short", id=f"d{number}") for number in range(200)))
    assert (page.locator("option").count(), page.locator(".row").count()) == (201, 1000)
    last = page.locator("#rows .mention").last
    assert not last.evaluate("(mention) => mention.checkVisibility({ contentVisibilityAuto: true })")
    page.locator("#rows .mention").first.press("p")
    assert "mention 1000 of 1000" in texts(page, "#details")[0]
    assert 0 < last.bounding_box()["y"] < 800
