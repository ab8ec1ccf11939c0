import os
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser import driver

expect.set_options(timeout=30_000)

# Far from UTC, where a date that is wrongly taken as local time lands on another day.
SCREEN = {"viewport": {"width": 1280, "height": 720}, "timezone_id": "Pacific/Auckland"}


@pytest.fixture(scope="session")
def browser():
    if driver.chromium_path() is None:
        reason = "Chromium is not installed; put it on the PATH or name it in $CHROMIUM"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with driver.chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(browser):
    with driver.linreg_server() as process:
        yield process


@pytest.fixture
def visit(browser, server):
    """Opens a path of the app, or a whole address. A script error, or a request to anywhere else, fails the test."""
    contexts, faults = [], []

    def visit(path="/", **options):
        url = path if "://" in path else server.url + path
        context = browser.new_context(**{**SCREEN, **options})
        contexts.append(context)

        def watch(address):
            parts = urlsplit(address)
            if parts.scheme not in ("data", "blob") and parts.netloc != urlsplit(url).netloc:
                faults.append(f"asked for {address}")

        context.on("request", lambda request: watch(request.url))
        page = context.new_page()
        page.on("websocket", lambda socket: watch(socket.url))
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.goto(url)
        return page

    yield visit
    for context in contexts:
        faults += [text for page in context.pages for text in page.get_by_test_id("stException").all_inner_texts()]
        context.close()
    assert not faults
