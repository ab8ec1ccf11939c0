import os
from collections import defaultdict
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser import driver

expect.set_options(timeout=30_000)

# Far from UTC, where a date that is wrongly taken as local time lands on another day.
SCREEN = {"viewport": {"width": 1280, "height": 720}, "timezone_id": "Pacific/Auckland"}


def require(path, reason):
    """A missing browser skips its tests, except in CI."""
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def browser():
    require(driver.chromium_path(), "Chromium is not installed; put it on the PATH or name it in $CHROMIUM")
    with driver.chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(browser):
    with driver.linreg_server() as process:
        yield process


@pytest.fixture(scope="session")
def spare_tabs():
    """By their options. A tab that has compiled the app's scripts loads it in a third of the time."""
    return defaultdict(list)


def wipe(page, server):
    """Leaves nothing of a test in its tab."""
    for other in page.context.pages[1:]:
        other.close()
    page.mouse.move(0, 0)
    page.goto(f"{server.url}/_stcore/health")
    page.evaluate("sessionStorage.clear(); localStorage.clear()")
    page.context.clear_cookies()
    page.context.new_cdp_session(page).send("Page.resetNavigationHistory")


@pytest.fixture
def visit(browser, server, spare_tabs, request):
    """Opens a path of the app, or a whole address. A script error, or a request to anywhere else, fails the test.

    A path opens in a tab that is used again. A test that would leave its mark on one gives the whole address.
    """
    opened, faults, failed_before = [], [], request.session.testsfailed

    def visit(path="/", reduced_motion="no-preference", **options):
        url, options = path if "://" in path else server.url + path, SCREEN | options
        spare = [] if url == path else spare_tabs[repr(options)]
        page = spare.pop() if spare else browser.new_context(**options).new_page()
        page.set_viewport_size(options["viewport"])
        page.emulate_media(reduced_motion=reduced_motion)

        def watch(request):
            parts = urlsplit(request.url)
            if parts.scheme not in ("data", "blob") and parts.netloc != urlsplit(url).netloc:
                faults.append(f"asked for {request.url}")

        listeners = [
            (page.context, "request", watch),
            (page, "websocket", watch),
            (page, "pageerror", lambda error: faults.append(error.stack)),
        ]
        for source, event, listener in listeners:
            source.on(event, listener)
        opened.append((page, listeners, None if url == path else spare))
        page.goto(url)
        return page

    yield visit
    for page, listeners, spare in opened:
        faults += [text for each in page.context.pages for text in each.get_by_test_id("stException").all_inner_texts()]
        if spare is None or request.session.testsfailed > failed_before:
            page.context.close()
            continue
        for source, event, listener in listeners:
            source.remove_listener(event, listener)
        wipe(page, server)
        spare.append(page)
    assert not faults
