"""The tab holds the work, so a reload, a lost connection or a new server costs nothing."""

import io
import re
import zipfile
from contextlib import ExitStack, closing

import numpy as np
import pytest
import xlsxwriter
from playwright.sync_api import expect

from tests.browser.driver import cell, correct, enter, go_to, link, linreg_server, overrule, press, settle, upload
from tests.browser.looking import shows_line
from tests.browser.relay import Relay

NOTICE_CUT = """(app) => {
  app.cut = false;
  new MutationObserver(() => (app.cut = true)).observe(app, { attributeFilter: ["data-test-connection-state"] });
}"""
# As on a slow network, the file leaves the tab only when the server has stopped waiting for it.
SLOW = """{
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (data) {
    if (data.byteLength < 1e6 || window.late) return send.call(this, data);
    window.late = document.body.innerText.includes("A link never carries");
    setTimeout(() => this.send(data), 50);
  };
}"""
PRICES = "x\ty\n1\t1.200\n2\t2.400\n3\t3.100\n"


def test_a_reload_brings_back_the_file_its_reading_the_corrections_the_question_and_the_steps(visit):
    page = visit(link("data", method="exact"))
    upload(page, "prices.csv", PRICES)
    overrule(page, "Decimal mark", re.compile("^comma$"))
    correct(page, 4, 1, "5.000")
    expect(cell(page, 4, 1)).to_have_class(re.compile("corrected"))
    go_to(page, "Lessons")
    page.get_by_text("Save your own data").click()
    page.get_by_role("textbox", name="Question").fill("Is it linear?")
    with page.expect_download() as saved:
        press(page, "Save as lesson")
    upload(page, "lesson.toml", saved.value.path().read_bytes())
    for _ in range(2):
        expect(page.locator(".st-key-asked")).to_contain_text("Is it linear?")
        shows_line(page, [1, 2, 3], [1200, 2400, 5000])
        settle(page)
        page.reload()
    expect(page.locator(".st-key-asked")).to_contain_text("Is it linear?")
    for _ in range(3):
        page.keyboard.press("Control+z")
    shows_line(page, [1, 2, 3], [1200, 2400, 3100])

    lasting = page.context.storage_state(indexed_db=True)
    assert not re.search("prices|linreg-", str(lasting))
    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    expect(other_tab.get_by_text("A link never carries")).to_be_visible()


def test_a_workbook_of_three_megabytes_comes_back_however_slowly(visit, server):
    with xlsxwriter.Workbook(stream := io.BytesIO()) as book:
        book.add_worksheet().write_column(0, 0, ["x", 1, 2, 3])
        book.worksheets()[0].write_column(0, 1, ["y", 2, 5, 5])
    with zipfile.ZipFile(stream, "a") as archive:
        archive.writestr("xl/media/photo.jpg", np.random.default_rng(0).bytes(3 * 2**20 - 10_000))
    page = visit(server.url + link(method="exact"))
    upload(page, "book.xlsx", stream.getvalue())
    shows_line(page, [1, 2, 3], [2, 5, 5])
    settle(page)
    page.add_init_script(SLOW)
    page.reload()
    shows_line(page, [1, 2, 3], [2, 5, 5])
    assert page.evaluate("late")


@pytest.fixture
def restartable(visit, server):
    """A page behind a relay, and a function that moves it to a new server, which has never seen it."""
    with ExitStack() as stack:
        ports = [int(each.url.rpartition(":")[2]) for each in (server, stack.enter_context(linreg_server()))]
        relay = stack.enter_context(closing(Relay(ports[0])))
        page = visit(relay.url + link(method="exact"))
        state = page.get_by_test_id("stApp")

        def restart():
            ports.reverse()
            relay.target = ("127.0.0.1", ports[0])
            state.evaluate(NOTICE_CUT)
            relay.cut()
            page.wait_for_function(
                "app => app.cut && app.dataset.testConnectionState === 'CONNECTED'", arg=state.element_handle()
            )

        yield page, relay, restart


def test_the_first_action_after_a_restart_takes_effect_and_so_does_one_sent_into_a_dead_connection(restartable):
    page, relay, restart = restartable
    upload(page, "prices.csv", PRICES)
    shows_line(page, [1, 2, 3], [1.2, 2.4, 3.1])
    press(page, "Batch")
    settle(page)

    restart()
    enter(page, "Learning rate", 2.2)
    expect(page.locator(".lr-message")).to_contain_text("2.2")
    expect(page.locator(".lr-fit .ytitle")).to_have_text("y")
    settle(page)

    for act in (lambda: press(page, "Closed form"), lambda: press(page, "Undo"), lambda: press(page, "Redo")):
        before, relay.swallows = page.url, True
        act()
        assert relay.swallowed.wait(30)
        restart()
        expect(page).not_to_have_url(before)
        settle(page)
    shows_line(page, [1, 2, 3], [1.2, 2.4, 3.1])

    restart()
    upload(page, "next.csv", "x,y\n1,2\n2,5\n3,5\n")
    shows_line(page, [1, 2, 3], [2, 5, 5])
    go_to(page, "Results")
    page.get_by_role("tab", name="Save").click()
    settle(page)

    restart()
    with page.expect_download() as saved:
        press(page, "Rows (.csv)")
    assert "\n4,3,5," in saved.value.path().read_text(encoding="utf-8-sig")

    # A download that was lost is asked for again, and one that came is not.
    downloads = []
    page.on("download", lambda download: downloads.append(download))
    settle(page)
    relay.swallows = True
    press(page, "Rows (.csv)")
    with page.expect_download():
        restart()
    with page.expect_download():
        press(page, "Rows (.csv)")
    page.evaluate("dispatchEvent(new Event('online'))")
    settle(page)
    # A download that was asked for again would come before this one.
    with page.expect_download(lambda download: download.suggested_filename.endswith(".xlsx")):
        page.get_by_role("button", name="Workbook").click()
    assert [download.suggested_filename.rpartition(".")[2] for download in downloads] == ["csv", "csv", "xlsx"]
