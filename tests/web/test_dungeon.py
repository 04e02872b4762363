"""The dungeon's tab gives the program's answers and messages."""

import base64
import gzip
import json
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect
from using import downloaded, expect_total, paste_grid, point_of, type_into, wait_until_idle

ROOMS = np.random.default_rng(1).integers(1, 200, (23, 37)).astype("u1")


@pytest.mark.parametrize("kind", ["dungeon", "maze", "terrain"])
def test_a_generated_map_under_each_rule(page, lowroad, kind):
    lowroad(f"generate {kind} --size 128 -o grid.txt")
    page.select_option("#kind", kind)
    page.select_option("#size", "128")
    for flags in ("", "--moves 8 --turn-cost 2.5", "--moves 16", "--model entered --wrap"):
        type_into(page, "#flags", flags)
        assert downloaded(page) == lowroad(f"solve grid.txt {flags}")
    type_into(page, "#flags", "")
    page.select_option("[name=moves]", "any")
    expect(page.locator("#facts")).to_contain_text("lines")
    assert downloaded(page) == lowroad("solve grid.txt --moves any")


def write_tiled(packed, compression):
    data = base64.b64encode(packed).decode()
    Path("a.tmx").write_text(
        '<map orientation="orthogonal" width="37" height="23" tilewidth="8" tileheight="8">'
        f'<layer name="ground" width="37" height="23"><data encoding="base64" '
        f'compression="{compression}">{data}</data></layer></map>'
    )
    Path("costs.csv").write_text("".join(f"{tile},{tile % 7}\n" for tile in range(200)))


def test_each_built_in_format(page, lowroad):
    np.save("a.npy", ROOMS / 7)
    np.save("large.npy", np.tile(ROOMS, (30, 20)))
    for ending in ("png", "pgm"):
        Image.fromarray(ROOMS).save(f"a.{ending}")
    header = "ncols 37\nnrows 23\nxllcorner 0\nyllcorner 0\ncellsize 30"
    np.savetxt("a.asc", ROOMS, "%d", header=header, comments="")
    Path("żółw.csv").write_text("1,5;2;0,00001\r\n3;#;1e3\r\n", encoding="utf-16")
    Path("tiny.txt").write_text("0.0001 0.0002\n")
    Path("a.map").write_text("..#E\nS.#.\n....\n")
    Path("r.yaml").write_text(
        "image: a.pgm\nresolution: 0.05\norigin: [0, 0, 0.3]\nnegate: 0\n"
        "occupied_thresh: 0.999\nfree_thresh: 0.998\n"
    )
    write_tiled(zlib.compress(ROOMS.astype("<u4").tobytes()), "zlib")
    jobs = [([name], "") for name in ("a.npy", "large.npy", "a.png", "a.pgm", "żółw.csv", "a.map")]
    jobs += [(["tiny.txt"], "--model entered"), (["a.asc"], "--moves 8"), (["a.pgm", "r.yaml"], "")]
    for files, flags in [*jobs, (["costs.csv", "a.tmx"], "--costs costs.csv")]:
        page.fill("#flags", flags)
        page.set_input_files("#files", files)
        answer = lowroad(f"solve {files[-1]} {flags}")
        expect_total(page, answer)
        assert downloaded(page) == answer


def test_long_doubles_are_refused_since_the_browsers_differ(page):
    np.save("long.npy", ROOMS.astype(np.longdouble))
    page.set_input_files("#files", "long.npy")
    expect(page.locator("#dungeon-message.error")).to_contain_text("long.npy: ")


def test_a_dropped_file_is_opened(page):
    files = page.evaluate_handle("""() => {
        const files = new DataTransfer();
        files.items.add(new File(["4 5"], "dropped.txt"));
        return files;
    }""")
    page.dispatch_event("body", "drop", {"dataTransfer": files})
    expect_total(page, "9")


@pytest.mark.parametrize(
    ("name", "contents"),
    [
        ("<img src=x onerror=alert(1)>.txt", b"1 2 3\n4 <b>5</b> 6\n7 8 9\n"),
        ("negative.txt", b"1 -2\n"),
        ("empty.txt", b""),
        ("cut.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"),
    ],
)
def test_a_bad_file_gets_the_programs_message_and_the_map_stays(page, lowroad, name, contents):
    Path(name).write_bytes(contents)
    before = downloaded(page)
    page.set_input_files("#files", name)
    expect(page.locator("#dungeon-message")).to_have_text(lowroad(f"solve '{name}'"))
    expect(page.locator("#dungeon-message *")).to_have_count(0)
    assert downloaded(page) == before


def test_a_bad_rule_and_no_route_are_told(page, lowroad):
    lowroad("generate dungeon --size 20 -o dungeon.txt")
    for flags in ("--turn-cost x", "--moves 16 --model cells", "--max-cost 5"):
        type_into(page, "#flags", flags)
        expect(page.locator("#dungeon-message")).to_have_text(lowroad(f"solve dungeon.txt {flags}"))
    expect(page.locator("#total")).to_have_text("No route")


def test_a_file_that_a_flag_names_is_not_the_grid(page, lowroad):
    Path("costs.csv").write_text("1,10\n2,20\n")
    Path("grid.csv").write_text("1,2,2\n2,1,1\n")
    page.set_input_files("#files", ["costs.csv", "grid.csv"])
    expect(page.locator("#dungeon-message")).to_contain_text("costs.csv was read as the grid")
    type_into(page, "#flags", "--costs costs.csv --from right --to 1,0")
    assert downloaded(page) == lowroad("solve grid.csv --costs costs.csv --from right --to 1,0")


def test_the_rules_on_show_hold_for_the_map_on_show_and_its_paint(page):
    paste_grid(page, "1 2 3\n4 5 6\n7 8 9")
    paste_grid(page, "1 2\n3")
    type_into(page, "#flags", "--wall 6 --wall 99")
    expect_total(page, "25")
    expect(page.locator("#dungeon-message")).to_contain_text("pasted")
    page.check("[value=danger]")
    page.mouse.click(*point_of(page, 2, 1, side=3))
    expect(page.locator("#total")).to_have_text("No route")


def test_mending_a_rule_opens_the_grid_that_it_held_up(page):
    type_into(page, "[name=turn-cost]", "x")
    paste_grid(page, "4 5")
    type_into(page, "[name=turn-cost]", "")
    expect_total(page, "9")


def test_the_route_follows_an_end_while_it_is_held(page, lowroad):
    lowroad("generate dungeon --size 20 -o grid.txt")
    page.mouse.move(*point_of(page, 0, 0))
    page.mouse.down()
    for row, col in ((3, 4), (17, 2)):
        page.mouse.move(*point_of(page, row, col), steps=4)
        expect_total(page, lowroad(f"solve grid.txt --from {row},{col}"))


def test_paint_changes_the_grid_and_can_be_undone(page, lowroad):
    first = downloaded(page)
    for tool, ends in (("wall", ((9, 0), (9, 17))), ("danger", ((2, 19), (18, 19)))):
        page.check(f"[value={tool}]")
        page.mouse.move(*point_of(page, *ends[0]))
        page.mouse.down()
        page.mouse.move(*point_of(page, *ends[1]))
        page.mouse.up()
    Path("grid.txt").write_text(downloaded(page, "#save-grid"))
    grid = np.loadtxt("grid.txt")
    assert np.isinf(grid[9, :18]).all() and (grid[2:19, 19] == 99).all()
    assert downloaded(page) == lowroad("solve grid.txt") != first
    for _ in range(2):
        page.click("#undo")
    assert downloaded(page) == first


def test_the_keyboard_moves_ends_and_paints(page, lowroad):
    paste_grid(page, "1 1 1\n1 5 1\n9 9 1")
    page.press("#goal", "ArrowUp")
    expect_total(page, "4")
    page.check("[value=wall]")
    for key in ("ArrowRight", "Space", "ArrowRight", "Space", "ArrowDown"):
        page.press("#board", key)
    expect_total(page, "8")


def test_a_phone_has_no_sideways_scroll_and_takes_a_finger(visit, lowroad):
    page = visit(viewport={"width": 340, "height": 700}, has_touch=True, is_mobile=True)
    lowroad("generate dungeon --size 20 -o grid.txt")
    expect_total(page, lowroad("solve grid.txt"))
    touch = page.context.new_cdp_session(page)
    for kind, cells in (
        ("Start", [(19, 19)]),
        ("Move", [(12, 15)]),
        ("Move", [(4, 15)]),
        ("End", []),
    ):
        points = [dict(zip("xy", point_of(page, *cell), strict=True)) for cell in cells]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    page.touchscreen.tap(*point_of(page, 5, 2))
    expect_total(page, lowroad("solve grid.txt --from 5,2 --to 4,15"))
    for tab in ("lanes", "race", "dungeon"):
        page.tap(f"#{tab}-tab")
        assert page.evaluate("document.documentElement.scrollWidth") <= 340


def test_the_dark_scheme_redraws_the_map(page):
    light = page.locator("#ground").evaluate("canvas => canvas.toDataURL()")
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(18, 23, 26)")
    page.wait_for_function("light => ground.toDataURL() !== light", arg=light)


def test_an_answer_is_checked(page, lowroad):
    Path("grid.txt").write_text("1 9\n2 3\n")
    paste_grid(page, "1 9\n2 3\n")
    page.click("text=Check an answer")
    for answer in ("(0,0) (1,0) (1,1)\nTotal = 6", "(0,0) (0,1) (1,1)\nTotal = 13", "<i>no</i>"):
        Path("answer").write_text(answer)
        page.fill("#answer-text", answer)
        page.click("#check")
        expect(page.locator("#verdict")).to_have_text(lowroad("check grid.txt answer"))


def test_a_link_restores_the_map_its_paint_its_ends_and_its_rules(page, visit):
    paste_grid(page, "\n".join(" ".join(map(str, row)) for row in ROOMS[:20, :20]))
    page.select_option("[name=moves]", "8")
    wait_until_idle(page)
    page.mouse.click(*point_of(page, 15, 17))
    page.check("[value=wall]")
    page.mouse.click(*point_of(page, 5, 5))
    page.click("#link-dungeon")
    expect(page.locator("#answer-message")).to_contain_text("The link is")
    link = "#" + page.url.split("#")[1]
    restored = visit(link)
    expect(restored.locator("#total")).to_have_text(page.inner_text("#total"))
    for button in ("#save-route", "#save-grid"):
        assert downloaded(restored, button) == downloaded(page, button)
    expect(visit(link[:-30]).locator("#page-message")).to_contain_text("cut short")


@pytest.mark.parametrize(
    "then",
    [
        pytest.param(then, id=f"{path.parent.name} {name}")
        for path in sorted(Path(__file__).parents[1].glob("release/*/links.json"))
        for name, then in json.loads(path.read_text()).items()
    ],
)
def test_a_link_of_an_earlier_release_shows_what_it_did(visit, then):
    expect(visit(then["link"]).locator("#total")).to_have_text(then["total"])


def test_the_download_is_under_a_megabyte():
    web = Path(__file__).resolve().parents[2] / "web"
    files = [
        path for kind in ("html", "css", "svg", "js", "wasm") for path in web.rglob(f"*.{kind}")
    ]
    assert 100_000 < sum(len(gzip.compress(path.read_bytes(), 6)) for path in files) < 1_000_000
