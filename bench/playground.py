"""Times the playground in headless Chromium: from a move of the pointer to the redrawn map."""

import math
import shutil
import statistics
import sys

from playwright.sync_api import Page, expect, sync_playwright

MOVES = 200
WARM_UP = 40


def drag(page: Page, held: str) -> list[float]:
    """Goes round a circle, and waits for each frame, so that none is skipped."""
    board, end = page.locator("#board").bounding_box(), page.locator(held).bounding_box()
    assert board and end
    page.mouse.move(end["x"] + end["width"] / 2, end["y"] + end["height"] / 2)
    page.mouse.down()
    times = []
    for step in range(WARM_UP + MOVES):
        page.evaluate("""() => { window.next = new Promise((resolve) =>
            board.addEventListener("drawn", ({ detail }) => resolve(detail), { once: true })); }""")
        radius = board["width"] * (0.3 if held == "#start" else 0.4)
        x, y = board["x"] + board["width"] / 2, board["y"] + board["height"] / 2
        page.mouse.move(x + radius * math.cos(step / 40), y + radius * math.sin(step / 40))
        times.append(page.evaluate("window.next"))
    page.mouse.up()
    return times[WARM_UP:]


def time_drags(page: Page) -> None:
    print("512 x 512, in ms: the median, and the 95th percentile")
    page.select_option("#size", "512")
    for kind, moves in (("dungeon", "4"), ("dungeon", "8"), ("terrain", "4"), ("terrain", "8")):
        page.select_option("[name=moves]", label=moves)
        page.select_option("#kind", kind)
        cells = []
        for name, tool in (("start", "move"), ("goal", "move"), ("board", "danger")):
            expect(page.locator("#dungeon")).not_to_have_attribute("aria-busy", "true")
            page.check(f"[value={tool}]")
            times = drag(page, f"#{name}")
            late = statistics.quantiles(times, n=20)[-1]
            what = "paint" if name == "board" else name
            cells.append(f"{what} {statistics.median(times):4.1f} {late:4.1f}")
        print(f"{kind}, {moves} moves:", *cells, sep="   ", flush=True)


def time_races(page: Page) -> None:
    page.click("#race-tab")
    for kind in ("dungeon", "terrain"):
        page.select_option("#race-kind", kind)
        page.click("#run-race")
        page.wait_for_selector("#race-message.good")
        times = (page.inner_text(f"#{name}-time") for name in ("reference", "tiles"))
        print(f"race on {kind}, 2048 x 2048:", " against ".join(times))


if __name__ == "__main__":
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        tab = browser.new_page(viewport={"width": 1280, "height": 860})
        tab.goto(sys.argv[1])
        time_drags(tab)
        time_races(tab)
