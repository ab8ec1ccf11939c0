"""The `visit` fixture fails any test in which a page asks for something from elsewhere."""

import os

import numpy as np
import psutil
import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.awkward import HOSTILE, TABLES
from tests.browser.driver import eventually, go_to, linreg_server, new_scene, press, settle, upload
from tests.browser.looking import playing

# Runs inside the server. It logs each file opened for writing and each connection made, and keeps count
# of the kinds of object in memory that hold a user's file or its table.
WATCH = """
import gc, os, sys, threading, time
log, census = (open(os.path.join(os.environ["WATCH"], name), "a", buffering=1) for name in ("log", "census"))
def watch(event, arguments):
    writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR) and isinstance(arguments[0], str)
    if writes or event in ("socket.connect", "socket.sendto", "tempfile.mkstemp"):
        print(event, arguments, file=log)
def count():
    holders = {"linreg.analysis.sources", "linreg.data.table", "streamlit.runtime.uploaded_file_manager"}
    while not time.sleep(1):
        print(sum(str(kind.__module__) in holders for kind in set(map(type, gc.get_objects()))), file=census)
sys.addaudithook(watch)
threading.Thread(target=count, daemon=True).start()
print("watching", file=log)
"""


def test_users_names_stay_text_on_every_page(visit):
    page = visit()
    with new_scene(page):
        upload(page, "![](x) <b>.csv", TABLES["hostile"])
    expect(page.locator(".lr-fit .xtitle")).to_have_text(HOSTILE[0])
    expect(page.locator(".lr-fit .ytitle")).to_have_text(HOSTILE[2])
    with new_scene(page):
        press(page, "Use all columns")
    expect(page.get_by_test_id("stSidebar")).to_contain_text("![](x) <b>.csv")
    for title in ("Data", "Compare", "Tune", "Results", "Lessons"):
        go_to(page, title)
        settle(page)
        expect(page.get_by_role("link", name=title, exact=True)).to_have_attribute("aria-current", "page")
        # The lessons name no column, but their sidebar does.
        part, name = ("stSidebar", HOSTILE[1]) if title == "Lessons" else ("stMain", HOSTILE[2])
        expect(page.get_by_test_id(part)).to_contain_text(name)
        assert page.locator("img[src='x'], img[src*='a.png']").count() == 0, title


def test_an_upload_is_not_shown_to_another_visitor_even_at_the_same_address(visit):
    page = visit()
    with new_scene(page):
        upload(page, "salaries.csv", "years,salary\n1,10\n2,25\n3,29\n")
    settle(page)
    assert "salar" in page.content()
    other = visit(page.url)
    settle(other)
    expect(other.get_by_text("A link never carries an uploaded file")).to_be_visible()
    assert "salar" not in other.content() + other.url


def test_the_server_stays_on_loopback_writes_nothing_and_frees_an_upload(visit, tmp_path):
    def holds_data():
        return int((tmp_path / "census").read_text().split()[-1]) > 0

    (tmp_path / "sitecustomize.py").write_text(WATCH)
    watched = {"PYTHONPATH": str(tmp_path), "WATCH": str(tmp_path), "PYTHONDONTWRITEBYTECODE": "1"}
    watched["STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL"] = "4"
    # Over the megabyte at which an upload would be spooled to disk.
    table = "\n".join(",".join(map(str, row)) for row in np.random.default_rng(0).normal(size=(30_000, 3)))
    with linreg_server("class/a", env=os.environ | watched) as server:
        page = visit(server.url + "/")
        playing(page)
        assert {each.laddr.ip for each in psutil.Process(server.pid).net_connections()} == {"127.0.0.1"}
        with pytest.raises(InvalidStatus):  # a page of another site gets no session
            connect(f"ws{server.url[4:]}/_stcore/stream", origin="http://127.0.0.9", proxy=None).close()
        with new_scene(page):
            upload(page, "big.csv", table)
        for title in ("Data", "Compare", "Tune", "Results", "Lessons", "Fit", "Data"):
            go_to(page, title)
            settle(page)
        expect(page.get_by_text("3 columns and 30,000 rows")).to_be_visible()
        eventually(holds_data, True)
        page.close()
        eventually(holds_data, False)
    assert set((tmp_path / "log").read_text().splitlines()) == {"watching"}
