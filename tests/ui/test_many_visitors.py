import time
from contextlib import ExitStack
from itertools import takewhile
from threading import Event, Thread
from urllib.request import ProxyHandler, Request, build_opener

import psutil
import pytest
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect

from linreg.ui import turns
from tests.browser.driver import linreg_server


def tab_of(server):
    """Its messages need not all be read before it closes."""
    return connect(f"ws{server.url.removeprefix('http')}/_stcore/stream", proxy=None, max_size=None, max_queue=None)


def test_reruns_go_one_at_a_time_in_the_order_they_came(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_TURN", 60)
    line, seen = turns.Line(), []

    def rerun(name):
        with line.turn():
            seen.append(f"{name} began")
            time.sleep(0.002)
            seen.append(f"{name} ended")

    threads = [Thread(target=rerun, args=(name,)) for name in "abc"]
    with line.turn():
        for thread in threads:
            last = line._last
            thread.start()
            while line._last is last:
                time.sleep(0.001)
        seen.append("first ended")
    for thread in threads:
        thread.join()
    assert seen == ["first ended", *(f"{name} {what}" for name in "abc" for what in ("began", "ended"))]


def test_a_rerun_that_never_ends_blocks_nobody():
    line, served = turns.Line(), Event()

    def rerun():
        with line.turn():
            served.set()

    with line.turn():
        Thread(target=rerun, daemon=True).start()
        assert served.wait(30)


def test_a_rerun_that_gives_way_lets_the_next_one_go(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_TURN", 600)
    line, served = turns.Line(), Event()

    def rerun():
        with line.turn():
            served.set()

    with line.turn() as give_way:
        Thread(target=rerun, daemon=True).start()
        give_way()
        assert served.wait(30)


def test_a_system_that_allows_few_open_files_still_serves_a_class():
    resource = pytest.importorskip("resource")
    few = (64, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    request = BackMsg(rerun_script={"query_string": "method=exact"}).SerializeToString()
    with (
        linreg_server(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, few)) as server,
        ExitStack() as all_open,
    ):
        for _ in range(25):
            socket = all_open.enter_context(tab_of(server))
            socket.send(request)
            while b'"scene"' not in socket.recv(timeout=60):
                pass
        assert psutil.Process(server.pid).num_fds() > 64


def test_a_download_that_is_clicked_just_before_a_rerun_still_comes():
    def ask(socket, **message):
        socket.send(BackMsg(**message).SerializeToString())
        return iter(lambda: ForwardMsg.FromString(socket.recv(timeout=60)), None)

    def rerun(socket):
        page = takewhile(
            lambda each: not each.HasField("script_finished"), ask(socket, rerun_script={"page_name": "compare"})
        )
        return list(page)

    with linreg_server() as server, tab_of(server) as socket:
        first = rerun(socket)
        (session,) = {each.new_session.initialize.session_id for each in first} - {""}
        (button,) = {each.delta.new_element.download_button.deferred_file_id for each in first} - {""}
        rerun(socket)
        rerun(socket)
        click = {"request_id": "1", "session_id": session, "deferred_file": {"file_id": button}}
        answers = ask(socket, backend_operation_request=click)
        answer = next(
            each.backend_operation_response for each in answers if each.HasField("backend_operation_response")
        )
        assert not answer.error_msg and answer.deferred_file.url.endswith(".html")
        fetch = Request(server.url + answer.deferred_file.url, headers={"Accept-Encoding": "gzip"})
        with build_opener(ProxyHandler({})).open(fetch) as page:
            assert page.read().lower().startswith(b"<!doctype html")  # as it is, and not compressed


def test_an_upload_that_starts_just_before_a_rerun_is_told_where_to_go():
    with linreg_server() as server, tab_of(server) as socket:
        for number in map(str, range(10)):
            socket.send(BackMsg(file_urls_request={"request_id": number, "file_names": ["a.csv"]}).SerializeToString())
            socket.send(BackMsg(rerun_script={"query_string": "method=exact"}).SerializeToString())
            messages = iter(lambda: ForwardMsg.FromString(socket.recv(timeout=60)), None)
            until_the_end = takewhile(lambda each: not each.HasField("script_finished"), messages)
            assert number in {each.file_urls_response.response_id for each in until_the_end}
