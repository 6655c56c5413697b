import re

import pytest

from bootstrap.commands import ROOT
from support.browser import is_local, offline_page

pytestmark = pytest.mark.needs("chromium")

# Stands in for chance: 0.05, 0.15, ..., 0.95, over and over.
EVEN_SPREAD = "let draws = 0; Math.random = () => (draws++ % 10) / 10 + 0.05;"


@pytest.fixture(scope="module")
def tab():
    with offline_page(viewport={"width": 600, "height": 500}) as page:
        page.add_init_script(EVEN_SPREAD)
        yield page


@pytest.fixture
def page(tab):
    """The interactive, freshly loaded. Any error or outside request fails the test."""
    troubles = []
    tab.on("pageerror", lambda error: troubles.append(error))
    tab.on("console", lambda message: troubles.append(message.text))
    tab.on("request", lambda request: is_local(request.url) or troubles.append(request.url))
    tab.goto((ROOT / "assets/coin-flips/index.html").as_uri())
    yield tab
    assert troubles == []


def flip(page, theta, count):
    page.get_by_label("True probability").fill(str(theta))
    page.get_by_label("Number of flips").fill(str(count))
    page.get_by_role("button", name="new run").click()


def curve(page):
    points = page.locator("#curve").get_attribute("points").split()
    return dict(map(float, point.split(",")) for point in points)


def summary(page):
    return page.get_by_role("status").inner_text()


def test_it_works_by_keyboard_alone(page):
    lower_theta = ["Tab", *["ArrowLeft"] * 30]
    fewer_flips = ["Tab", *["ArrowLeft"] * 5]
    for key in [*lower_theta, *fewer_flips, "Tab", "Enter"]:
        page.keyboard.press(key)
    assert "Tails: 6 of 20. The MLE is 0.30." in summary(page)

    for key in ["Tab", "Space"]:
        page.keyboard.press(key)
    assert "Tails: 7 of 21." in summary(page)


def test_the_curve_is_the_relative_likelihood(page):
    flip(page, 0.7, 10)
    for theta, height in curve(page).items():
        assert height == pytest.approx((theta / 0.7) ** 7 * ((1 - theta) / 0.3) ** 3, abs=1e-4)


def test_more_flips_leave_fewer_plausible_values(page):
    widths = []
    for count in (10, 100, 500):
        flip(page, 0.6, count)
        low, high = map(float, re.search(r"from (\S+) to (\S+)", summary(page)).groups())
        assert low < 0.6 < high
        widths.append(high - low)
    assert widths[0] > 2 * widths[1] > 4 * widths[2]


@pytest.mark.parametrize("theta", [0, 1])
def test_a_one_sided_coin_peaks_at_the_edge(page, theta):
    flip(page, theta, 500)
    heights = curve(page)
    assert (heights[theta], heights[1 - theta]) == (1, 0)


def test_another_coin_starts_afresh(page):
    flip(page, 0.6, 10)
    page.get_by_role("button", name="new run").click()
    assert page.locator("#earlier polyline").count() == 1

    page.get_by_label("True probability").fill("0.2")
    assert "No flips yet, so every value of θ has the same likelihood" in summary(page)
    assert page.locator("#earlier polyline").count() == 0
    assert set(curve(page).values()) == {1}
