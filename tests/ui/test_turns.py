import time
from threading import Event, Thread

from linreg.ui import turns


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
