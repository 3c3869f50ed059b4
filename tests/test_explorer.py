"""The explorer, in Chromium against a real server."""

import re
import shutil
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

import wordwalk
from conftest import MARKUP
from harness import served
from test_languages import nltk_data, sources  # noqa: F401

VIEWS = {
    "word": {"word": MARKUP},
    "compare": {"a": MARKUP, "b": "dog"},
    "map": {"words": f"{MARKUP}, dog, run, <b>zzz</b>, cat"},
    "text": {"text": f"{MARKUP} <b>dog</b>"},
}
# The contrast of the page's text with its background, as WCAG defines it, and how light that background is.
CONTRAST = """() => {
  const light = (colour) => colour.match(/[\\d.]+/g).slice(0, 3)
    .map((value) => ((value / 255 + 0.055) / 1.055) ** 2.4)
    .reduce((sum, value, at) => sum + value * [0.2126, 0.7152, 0.0722][at], 0.05);
  const [ink, paper] = [getComputedStyle(document.querySelector(".card .faint")).color,
    getComputedStyle(document.querySelector(".card")).backgroundColor].map(light);
  return [Math.max(ink / paper, paper / ink), paper];
}"""
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def index(stocked, nltk_data, tmp_path_factory):  # noqa: F811
    index = wordwalk.open(shutil.copytree(stocked.path, tmp_path_factory.mktemp("explorer") / "warehouse"))
    with sources(nltk_data):
        index.add_language("fr")
    return index


@pytest.fixture(scope="module")
def url(index):
    with served(index.path) as server:
        yield server.url
    assert "Traceback" not in "".join(server.log)


@pytest.fixture
def page(browser, url):
    """It fails the test if a script errs, a dialog opens, or anything is asked of another server."""
    page, faults = browser.new_page(base_url=url), []
    page.on("pageerror", faults.append)
    page.on("dialog", faults.append)
    page.on("request", lambda request: request.url.startswith(f"{url}/") or faults.append(request.url))
    page.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
    yield page
    page.close()
    assert faults == []


def settled(page):
    expect(page.locator("#results h1, #results .problem").first).to_be_attached()
    expect(page.locator("[aria-busy]")).to_have_count(0)


def visit(page, view, **values):
    page.goto("about:blank")
    page.goto(f"/#/{view}?{urlencode(values)}")
    settled(page)


def test_one_wanders_by_keyboard_from_a_suggestion_and_back(page, index):
    visit(page, "word")
    expect(page.locator("#results")).to_contain_text("corgi")
    page.keyboard.type("co")
    expect(page.get_by_role("listbox").get_by_role("option")).to_have_text(["corgiyour term", "cold"])
    for key in ("ArrowUp", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("h1")).to_have_text("corgi")
    settled(page)
    neighbours = [neighbor.word for neighbor in index.neighbors("corgi", 20)]
    expect(page.locator(".ranked span > a")).to_have_text(neighbours)
    expect(page.locator(".senses")).to_contain_text("a dog that likes food")
    while page.evaluate("document.activeElement.textContent") != neighbours[0]:
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text(neighbours[0])
    expect(page.locator("#results")).to_be_focused()
    page.go_back()
    expect(page.locator("#word")).to_have_value("corgi")


def test_an_unknown_word_offers_known_ones(page):
    for view, values in (("word", {"word": "puppi"}), ("compare", {"a": "cat", "b": "puppi"})):
        visit(page, view, **values)
        page.get_by_role("alert").get_by_role("link", name="puppy").click()
        expect(page.locator("h1")).to_contain_text("puppy")


def test_another_language_is_suggested_and_kept_while_wandering(page):
    visit(page, "word")
    page.select_option("#lang", label="French")
    page.fill("#word", "BEBE")
    page.get_by_role("option", name="bébé chien").click()
    page.locator(".ranked").get_by_role("link", name="toutou", exact=True).click()
    expect(page.locator("h1")).to_have_text("toutou")
    page.get_by_role("link", name="Why chat?").click()
    expect(page.locator(".story")).to_contain_text("“chat@fr” stands for “cat”")


def test_two_terms_have_every_measures_score_and_the_story_that_python_tells(page, index):
    visit(page, "compare", a="puppy", b="cat")
    scores = dict(
        zip(*(page.locator(f".measures {part}").all_inner_texts() for part in ("a", "li > div")), strict=True)
    )
    assert [name.partition(":")[0] for name in scores] == [measure.name for measure in index.measures()]
    assert scores["path"] == "0.250" and "not in the corpus: puppy" in scores["window:c"]
    for measure in ("wup", "lesk", "hso", "zkl", "relatedness"):
        page.locator(f"#by-{measure}").click()
        expect(page.locator("h2").first).to_contain_text(f"by {measure}")
        expect(page.locator(".story p")).to_have_text(index.explain("puppy", "cat", measure).story)
    expect(page.locator(".graph .box.term")).to_contain_text(["puppy", "cat"])
    page.locator(".graph a").first.click()
    expect(page.locator(".senses")).to_contain_text("a young dog")


def test_a_heat_map_groups_words_and_leads_to_a_pair(page):
    visit(page, "map")
    page.fill("#words", "hot\npuppy; cold,dog\n\nzzz\ndog")
    page.keyboard.press("Control+Enter")
    expect(page.locator("h1")).to_have_text("4 words in 2 groups")
    groups = {frozenset(group.split()) for group in page.locator(".groups ul").all_inner_texts()}
    assert groups == {frozenset(["hot", "cold"]), frozenset(["puppy", "dog"])}
    expect(page.locator(".unscored")).to_contain_text("unknown word: zzz")
    words = page.locator("tbody th").all_inner_texts()
    page.locator("td[tabindex='0']").focus()
    for key in ("ArrowRight", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("h1")).to_have_text(f"{words[1]} and {words[2]}")


def test_a_text_keeps_its_letters_and_shows_senses_and_expansion(page, index):
    visit(page, "text", text=(text := "😀 The corgi\nchased 100% of cats & geese"))
    assert page.locator(".marked").text_content() == text
    expect(page.locator(".marked button")).to_have_text(["corgi", "chased", "cats", "geese"])
    page.get_by_role("button", name="geese").click()
    expect(page.locator(":focus")).to_contain_text("a honking animal")
    assert page.locator("pre").text_content() == index.lucene_query(text)


@pytest.mark.parametrize(("view", "scheme"), list(zip(VIEWS, ["dark", "light"] * 2, strict=True)))
def test_a_view_fits_a_phone_in_either_theme_and_keeps_text_as_text(page, view, scheme):
    page.set_viewport_size({"width": 360, "height": 700})
    page.emulate_media(color_scheme=scheme)
    visit(page, view, **VIEWS[view])
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert MARKUP in page.locator("#results").text_content()
    expect(page.locator("#results :is(img, script), #results :is(b, .marked) b")).to_have_count(0)
    for is_dark in (scheme == "dark", scheme != "dark"):
        contrast, paper = page.evaluate(CONTRAST)
        assert contrast > 4.5 and (paper < 0.2) == is_dark
        page.click("#theme")


def test_a_server_that_is_gone_is_said_so(page):
    visit(page, "word")
    page.route(re.compile("/api/"), lambda route: route.abort())
    page.get_by_role("link", name="Compare").click()
    expect(page.get_by_role("alert")).to_contain_text("wordwalk serve")
