import pytest

from lab.app.screens import SCREENS, STORED
from lab.online.service import ServiceProcess
from tests.browser.axe import faults_in_both_themes
from tests.browser.languages import in_each_language

#: Anything that makes the page scroll sideways, and any control whose text spills out of it.
SPILLS = """() => [document.documentElement, ...document.querySelectorAll(".button, dialog, h1")]
    .filter((element) => element.scrollWidth > element.clientWidth + 1)
    .map((element) => `${element.tagName} ${element.innerText.slice(0, 30)}`)"""
SMALL_TARGETS = """() => [...document.querySelectorAll(".button, select, [data-square]")]
    .map((element) => [element.ariaLabel ?? element.innerText, element.getBoundingClientRect()])
    .filter(([, { width, height }]) => width && Math.min(width, height) < 43.9)
    .map(([name]) => name)"""

SCROLLS = """() => document.querySelector("main.game")
    && document.documentElement.scrollHeight > innerHeight + 1 ? ["it scrolls"] : []"""


@pytest.fixture(scope="module")
def service(site):
    with ServiceProcess("--site", str(site)) as service:
        yield service


def tour(visitor, inspect):
    """What `inspect` finds, by the screens on which it finds anything."""
    found = {}
    for fragment in SCREENS:
        visitor.go(fragment)
        found[fragment[:20]] = inspect()
    visitor.page.locator(".bar button").last.tap()
    found["settings"] = inspect()
    return {screen: faults for screen, faults in found.items() if faults}


def test_axe_finds_nothing_targets_are_large_and_boards_fit(visit, service):
    visitor = visit(url=service.url, stored=STORED)
    page = visitor.page

    def faults():
        return faults_in_both_themes(page) + page.evaluate(SMALL_TARGETS) + page.evaluate(SCROLLS)

    assert tour(visitor, faults) == {}


def test_double_size_text_fits_a_320_px_screen(visit, service):
    narrow = {"width": 320, "height": 568}
    visitor = visit(url=service.url, stored=STORED, viewport=narrow, reduced_motion="reduce")
    visitor.page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert tour(visitor, lambda: in_each_language(visitor, SPILLS)) == {}
