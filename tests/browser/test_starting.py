"""Starting a real server, as on a desktop and as for a class."""

import os
import re
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.browser.driver import free_port, linreg_server, serving, settle, upload
from tests.browser.looking import playing

# Runs inside the server, before anything else. It listens on loopback whatever it is told, and logs
# in place of opening a browser, a connection or a request.
STUBS = """
import os, socket, sys, requests, webbrowser
log = open(os.environ["STUB_LOG"], "a", buffering=1)
def refuse(what, *details):
    print(what, *details, file=log)
    raise OSError("stubbed")
bind = socket.socket.bind
socket.socket.bind = lambda self, to: bind(self, ("::1" if self.family == socket.AF_INET6 else "127.0.0.1", to[1]))
requests.Session.request = lambda self, *details, **more: refuse("request", details, more)
sys.addaudithook(lambda event, details: event in ("socket.connect", "socket.sendto") and refuse(event, details))
webbrowser.open = lambda address: print("browser", address, file=log)
"""


@pytest.fixture
def start(tmp_path):
    """Starts `linreg app` with the stubs, on a desktop whose user has an editor that Streamlit advertises to."""
    (tmp_path / "sitecustomize.py").write_text(STUBS)
    (tmp_path / ".cursor").mkdir()
    stubbed = {"PYTHONPATH": str(tmp_path), "STUB_LOG": str(tmp_path / "log"), "HOME": str(tmp_path), "DISPLAY": ":9"}

    def start(*flags, **env):
        port = free_port()
        command = [sys.executable, "-m", "linreg", "app", f"--port={port}", *flags]
        return serving(command, f"http://127.0.0.1:{port}", env=os.environ | stubbed | env, stdout=subprocess.PIPE)

    return start


def test_a_desktop_start_opens_the_printed_address_with_no_advert_and_other_names_are_explained(start, visit, tmp_path):
    with start("--allow-host=school.localhost") as server:
        (address,) = re.findall(r"http\S+", server.stdout.readline().decode())
        page = visit(address)
        playing(page)
        settle(page)
        expect(page.get_by_test_id("stSkillsNudge")).to_have_count(0)
        assert (tmp_path / "log").read_text() == f"browser {address}\n"
        playing(visit(address.replace("127.0.0.1", "school.localhost")))
        other = visit(address.replace("127.0.0.1", "other.localhost"))
        expect(other.locator("body")).to_contain_text("linreg app --allow-host other.localhost")


@pytest.mark.parametrize(("flags", "env"), [(["--no-browser"], {}), ([], {"DISPLAY": "", "WAYLAND_DISPLAY": ""})])
def test_a_start_for_a_class_asks_no_other_host_and_without_a_desktop_opens_nothing(start, tmp_path, flags, env):
    if not flags and sys.platform != "linux":
        pytest.skip("only Linux can be without a desktop")
    # With Streamlit's own banner turned back on, since that is what would ask.
    started = start("--host=0.0.0.0", *flags, STREAMLIT_LOGGER_HIDE_WELCOME_MESSAGE="false", **env)
    with started as server, pytest.raises(InvalidStatus):  # so would its check of a strange origin
        connect(f"ws{server.url[4:]}/_stcore/stream", origin="http://127.0.0.9", proxy=None).close()
    assert b"no login" in server.stdout.read()
    assert (tmp_path / "log").read_text() == ""


def test_a_file_can_be_dropped_in_a_frame_on_another_site_with_the_documented_settings(browser):
    settings = {"STREAMLIT_SERVER_XSRF_COOKIE_SAME_SITE": "none", "STREAMLIT_SERVER_XSRF_COOKIE_PARTITIONED": "true"}

    class Site(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(f"<!doctype html><iframe src='{server.url}' width=1200 height=700></iframe>".encode())

    with linreg_server(env=os.environ | settings) as server, ThreadingHTTPServer(("127.0.0.1", 0), Site) as site:
        Thread(target=site.serve_forever, daemon=True).start()
        with browser.new_page() as page:
            page.goto(f"http://localhost:{site.server_port}")
            app = page.frame_locator("iframe")
            expect(app.locator(".lr[data-scene]")).to_be_visible()
            upload(app, "plants.csv", "water,height\n1,3\n2,5\n3,6\n")
            expect(app.locator(".lr-fit .ytitle")).to_have_text("height")
        site.shutdown()
