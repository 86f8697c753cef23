"""The page of a lesson, in headless Chromium."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

import breadth

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
SQUARE = breadth.Graph([("s", "a"), ("s", "b"), ("a", "t"), ("b", "t"), ("x", "y")])
FILLS = {"rgb(255, 255, 255)": "white", "rgb(185, 192, 202)": "gray", "rgb(20, 24, 31)": "black"}

pytestmark = pytest.mark.skipif(
    CHROMIUM is None and "CI" not in os.environ, reason="needs chromium on PATH"
)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)


@pytest.fixture
def show(browser, tmp_path):
    page, troubles = browser.new_page(), []
    page.on("pageerror", lambda error: troubles.append(error))
    page.on("request", lambda sent: sent.url.startswith("file:") or troubles.append(sent.url))

    def open_lesson(lesson):
        lesson.save(tmp_path / "lesson.html")
        page.goto((tmp_path / "lesson.html").as_uri())
        return page

    yield open_lesson
    page.close()
    assert troubles == []


def state(page):
    """The vertices that are painted gray, those painted black, and the queue."""
    painted = page.locator(".vertex").evaluate_all(
        "all => all.map(g => [g.firstChild.textContent, getComputedStyle(g.children[1]).fill])"
    )
    gray, black = (
        " ".join(name for name, fill in painted if FILLS[fill] == colour)
        for colour in ["gray", "black"]
    )
    queue = page.locator("#queue li").evaluate_all("all => all.map(li => li.firstChild.data)")
    return gray, black, " ".join(queue)


def test_colours_and_queue_follow_steps_both_ways(show):
    page = show(SQUARE.explain("s"))
    states = [
        ("", "", ""),
        ("s", "", "s"),
        ("s", "", ""),
        ("s a", "", "a"),
        ("s a b", "", "a b"),
        ("a b", "s", "a b"),
        ("a b", "s", "b"),
        ("a b", "s", "b"),
        ("a b t", "s", "b t"),
        ("b t", "s a", "b t"),
    ]
    for expected in states:
        assert state(page) == expected
        page.click("#next")
    for expected in reversed(states):
        page.keyboard.press("ArrowLeft")
        assert state(page) == expected


def test_levels_the_slider_and_play(show):
    page = show(SQUARE.explain("s", to="t"))
    for expected in [("s", "", "s"), ("a b", "s", "a b"), ("t", "s a b", "t"), ("", "s a b t", "")]:
        page.click("#level-next")
        assert state(page) == expected
    assert "s → a → t" in page.inner_text("#caption")
    page.keyboard.press("Shift+ArrowLeft")
    page.keyboard.press("ArrowRight")
    assert "first in, first out" in page.inner_text("#caption")
    page.fill("#slider", "7")
    assert "skip it" in page.inner_text("#code [aria-current=true]")
    assert page.inner_text("#rows tr:last-child").split() == ["t", "white", "∞", "–"]
    page.click("#play")
    page.wait_for_selector("#v1.black")
    page.keyboard.press(" ")
    assert page.inner_text("#play") == "Play"


def test_a_click_shows_the_path_on_a_board(show):
    page = show(breadth.read("board:8x8", moves="knight").explain((0, 0)))
    page.keyboard.press("End")
    page.click("#v63")
    assert page.locator(".vertex.chosen").count() == 7
    assert page.inner_text("#path").count("→") == 6


def test_names_are_shown_as_text(show):
    names = ["</script><b>", 'a"b\\', "{u} $&"]
    page = show(breadth.Graph([names[:2], names[1:]]).explain(names[0], to=names[2]))
    page.keyboard.press("End")
    assert page.locator("b").count() == 0
    assert page.locator(".vertex text").all_text_contents() == names
    assert page.locator("#rows td:first-child").all_text_contents() == names
    assert " → ".join(names) in page.inner_text("#caption") and names[0] in page.title()


def test_the_page_fits_a_phone_in_chinese(show):
    page = show(SQUARE.explain("s", lang="zh"))
    page.set_viewport_size({"width": 360, "height": 700})
    page.click("#next")
    assert "起点" in page.inner_text("#caption")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_notebook_shows_the_page_in_a_frame(show):
    lesson = SQUARE.explain("s", to="x")
    frame = show(breadth.Lesson(lesson._repr_html_(), "")).frame_locator("iframe")
    frame.locator("#next").click()
    assert frame.locator("#queue li").count() == 1
    assert str(lesson).endswith("x is still white, so no path to it exists.\n")
