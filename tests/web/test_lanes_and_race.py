"""The other two tabs."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect
from using import type_into


@pytest.fixture
def lanes(visit):
    page = visit("#lanes")
    expect(page.locator("#play-message")).to_contain_text("Point 0")
    type_into(page, "#track-text", "0 1 2 3 0")
    expect(page.locator("#best-jumps")).to_have_text("2")
    return page


def test_the_best_jumps_are_the_programs(lanes, lowroad):
    lowroad("generate lanes --size 300 -o track")
    type_into(lanes, "#track-text", Path("track").read_text().splitlines()[-1])
    answer = lowroad("lanes track --route")
    jumps = re.findall(r"point (\d+): lane (\d) -> (\d)", answer)
    expect(lanes.locator("#best-list")).to_have_text(
        ", ".join(f"{a}→{b} at {p}" for p, a, b in jumps)
    )
    expect(lanes.locator("#best-jumps")).to_have_text(answer.split()[0])


def test_the_arrows_play_it(lanes):
    def press(*keys):
        for key in keys:
            lanes.press("#road", f"Arrow{key}")
        return lanes.inner_text("#play-message")

    assert press("Right", "Right") == "Point 1, lane 2. A manhole is ahead."
    assert press("Down", "Right", "Up") == "Point 2, lane 1."
    assert press("Right", "Right") == "Finished with the fewest jumps possible."
    assert "1 jump more" in press("Left", "Down", "Right")


def test_a_click_edits_the_track_and_a_link_keeps_it(lanes, visit):
    lanes.locator(".manhole").nth(1).click()
    expect(lanes.locator("#track-text")).to_have_value("0 1 0 3 0")
    expect(lanes.locator("#best-jumps")).to_have_text("0")
    lanes.click("#link-lanes")
    expect(lanes.locator("#lanes-message")).to_contain_text("The link is")
    expect(visit("#" + lanes.url.split("#")[1]).locator("#track-text")).to_have_value("0 1 0 3 0")


def test_a_bad_track_gets_the_programs_message(lanes, lowroad):
    Path("track").write_text("0 1 <b> 0")
    type_into(lanes, "#track-text", "0 1 <b> 0")
    expect(lanes.locator("#lanes-message")).to_have_text(lowroad("lanes track"))


@pytest.mark.parametrize("kind", ["dungeon", "terrain"])
def test_the_race_ends_with_two_times_and_the_same_totals(visit, kind):
    page = visit("#race")
    page.select_option("#race-kind", kind)
    page.select_option("#race-size", "1024")
    page.click("#run-race")
    expect(page.locator("#race-message")).to_contain_text("all 1,048,576 totals agree")
    for name in ("reference", "tiles"):
        expect(page.locator(f"#{name}-time")).to_have_text(re.compile(r"[\d.]+ m?s"))
