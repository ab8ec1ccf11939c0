"""A real server and a real browser, for the tests, the benchmarks and the pictures in the docs."""

import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import sync_playwright

from linreg.recipe import Recipe
from linreg.session.links import to_link

UNSETTLED = (Path(__file__).parent / "unsettled.js").read_text(encoding="utf-8")


def chromium_path():
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path())
        yield browser
        browser.close()


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serving(command, url, health="_stcore/health", **popen):
    """Runs a server until the block ends. Gives its process, once it answers."""
    process = subprocess.Popen(command, **{"stdout": subprocess.DEVNULL, **popen})
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        deadline = time.monotonic() + 90
        while True:
            try:
                direct.open(f"{url}/{health}", timeout=5).close()
                break
            except OSError:
                if process.poll() is not None or time.monotonic() > deadline:
                    raise
                time.sleep(0.02)
        process.url = url
        yield process
    finally:
        process.kill()
        process.wait()


def linreg_server(prefix="", *flags, **popen):
    port = free_port()
    command = [sys.executable, "-m", "linreg", "app", "--no-browser", f"--port={port}", f"--path={prefix}"]
    return serving([*command, *flags], f"http://127.0.0.1:{port}/{prefix}".rstrip("/"), **popen)


def link(page="", **settings):
    return f"/{page}?{urlencode(to_link(Recipe().change(**settings)))}"


def scene_id(page):
    return page.wait_for_selector(".lr[data-scene]").get_attribute("data-scene")


@contextmanager
def new_scene(page):
    """Waits, after the block, until the player shows another run."""
    before = scene_id(page)
    yield
    page.wait_for_selector(f'.lr[data-scene]:not([data-scene="{before}"])')


def eventually(look, wanted, seconds=60):
    """Looks again and again until it sees what is wanted."""
    deadline = time.monotonic() + seconds
    while (seen := look()) != wanted:
        assert time.monotonic() < deadline, f"still {seen!r}, and not {wanted!r}"
        time.sleep(0.02)


def settle(page):
    """Waits until the server has answered all that was done, and the answer is drawn."""
    eventually(lambda: page.evaluate(f"() => {{ {UNSETTLED} return unsettled(); }}"), None)


def upload(page, name, content):
    content = content.encode() if isinstance(content, str) else content
    box = page.get_by_test_id("stSidebar").locator("input[type=file]")
    box.set_input_files({"name": name, "mimeType": "application/octet-stream", "buffer": content})


def enter(page, label, text):
    """Types into the box whose label starts so."""
    box = page.locator(f'input[aria-label^="{label}"]:visible').first
    box.fill(str(text))
    box.press("Enter")


def press(page, name):
    named = {"name": name, "exact": True}
    page.get_by_role("button", **named).or_(page.get_by_role("radio", **named)).first.click()


def go_to(page, title):
    page.get_by_role("link", name=title, exact=True).click()


def choose(page, label, option):
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option).first.click()


def overrule(page, label, option):
    """A guess about the file, on the Data page."""
    page.get_by_role("button", name="How the file is read").click()
    choose(page, label, option)
    settle(page)
    page.get_by_role("button", name="How the file is read").click()


def cell(page, row, place):
    """In the Data page's grid: that row of the file, and its column at `place`, from 0."""
    line = page.locator(".linreg-grid tbody tr").filter(has=page.locator(f"th:text-is('{row}')"))
    return line.locator("td").nth(place + 1)


def correct(page, row, place, text):
    cell(page, row, place).click()
    page.keyboard.type(text)
    page.keyboard.press("Enter")
