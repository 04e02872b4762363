"""The built playground in headless Chromium, beside the program that LOWROAD_PROGRAM names."""

import functools
import http.server
import os
import shlex
import shutil
import subprocess
import threading
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

WEB = Path(__file__).resolve().parents[2] / "web"
expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def address():
    """The page is served from a folder below the root, as a host may."""

    class Quiet(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    handler = functools.partial(Quiet, directory=WEB.parent)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/web/"
        server.shutdown()


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def visit(browser, address):
    """Opens the page. It must then raise no error, and ask for nothing outside its folder."""
    contexts, faults = [], []

    def watch(request):
        if not request.url.startswith((address, "blob:")):
            faults.append(request.url)

    def open_page(link="", **options):
        contexts.append(browser.new_context(**options))
        contexts[-1].on("request", watch)
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda line: line.type == "error" and faults.append(line.text))
        page.goto(address + link)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(visit):
    opened = visit()
    expect(opened.locator("#facts")).to_contain_text("20 \N{MULTIPLICATION SIGN} 20")
    return opened


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def lowroad():
    """What the program writes: its result, or else its message without its own name."""

    def run(line):
        command = [os.environ["LOWROAD_PROGRAM"], *shlex.split(line)]
        done = subprocess.run(command, capture_output=True, text=True)
        return done.stdout or done.stderr.replace("lowroad: ", "").strip()

    return run
