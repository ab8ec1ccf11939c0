"""The player in a real browser, beside Plotly's own frames:  python -m benchmarks.player"""

import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np
import plotly.graph_objects as go
import psutil
from playwright.sync_api import Browser
from plotly.subplots import make_subplots

import linreg
from benchmarks.stopwatch import answered, frame_rate, open_page
from benchmarks.tables import write_groups
from benchmarks.timing import met, print_table
from tests.browser.driver import (
    chromium,
    enter,
    free_port,
    go_to,
    link,
    linreg_server,
    press,
    scene_id,
    serving,
    settle,
)
from tests.browser.looking import pixel

Rows = Iterator[list[str]]
POINTS, STEPS = 5_000, 10_000
ONE_CHART = "import plotly.graph_objects as go, streamlit as st\nst.plotly_chart(go.Figure(go.Scatter(y=[1, 3, 2])))"


def plotly_frames(browser: Browser) -> float:
    """The same three panels as Plotly frames. They must be redrawn, or the contours vanish."""
    data = linreg.generate(rows=POINTS, noise=0.3)
    history = linreg.descend(data.X, data.y, steps=200).history
    figure = make_subplots(2, 2, specs=[[{"rowspan": 2}, {}], [None, {}]])
    figure.add_scatter(x=data.X[:, 0], y=data.y, mode="markers", row=1, col=1)
    figure.add_contour(z=np.add.outer(*[np.linspace(-1, 1, 40) ** 2] * 2), showscale=False, row=2, col=2)
    for row, column in ((1, 1), (1, 2), (2, 2)):
        figure.add_scatter(row=row, col=column)
    figure.frames = [
        go.Frame(
            traces=[2, 3, 4],
            data=[
                go.Scatter(x=[0, 5], y=history.intercept[k] + history.coef[k, 0] * np.array([0, 5])),
                go.Scatter(y=history.loss[:k]),
                go.Scatter(x=history.coef[:k, 0], y=history.intercept[:k]),
            ],
        )
        for k in history.step
    ]
    page = open_page(browser, "about:blank")
    page.set_content(figure.to_html(auto_play=False, div_id="plot"))
    rate = page.evaluate("""() => new Promise((done) => {
      let [frames, start] = [0, performance.now()];
      plot.on("plotly_animatingframe", () => frames++);
      Plotly.animate(plot, null, { frame: { duration: 0, redraw: true }, transition: { duration: 0 } });
      setTimeout(() => done((1000 * frames) / (performance.now() - start)), 5000);
    })""")
    page.close()
    return rate


def rate_row(work: str, rate: float, baseline: float | None = None) -> list[str]:
    beside = f"{rate / baseline:.0f}x Plotly's frames ({baseline:.1f})" if baseline else ""
    return [work, f"{rate:.1f} frames/s", beside, "55", met(rate >= 55)]


def wait_row(work: str, times: list[float]) -> list[str]:
    return [
        work,
        f"{median(times):.2f} s",
        f"worst of {len(times)}: {max(times):.2f} s" if len(times) > 1 else "",
        "0.5 s",
        met(median(times) <= 0.5),
    ]


def playing(browser: Browser, server) -> Rows:
    baseline = plotly_frames(browser)
    for method in ("batch", "sgd"):
        page = open_page(browser, server.url + link(rows=POINTS, steps=STEPS, method=method))
        scene_id(page)
        settle(page)
        process = psutil.Process(server.pid)
        process.cpu_percent()
        yield rate_row(f"{method}, {POINTS:,} points, {STEPS:,} steps", frame_rate(page, 8), baseline)
        busy = process.cpu_percent()
        yield ["server during that play", f"{busy:.1f}% of a core", "", "idle", met(busy < 3)]
        rates = (0.01, 0.02, 0.03, 0.04, 0.05)
        yield wait_row(
            "a new rate is playing", [answered(page, partial(enter, page, "Learning rate", r)) for r in rates]
        )
        page.close()

    page, sizes = browser.new_page(), []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: sizes.append(len(frame))))
    page.goto(server.url + link(rows=POINTS, steps=STEPS))
    scene_id(page)
    settle(page)
    yield ["sent for the page with that run", f"{sum(sizes) / 1e6:.2f} MB", "", "1 MB", met(sum(sizes) < 1e6)]
    page.close()

    page = open_page(browser, server.url + link(method="sgd", rule="adam"))
    scene_id(page)
    enter(page, "Steps", 1_000_000)
    page.get_by_test_id("stProgress").wait_for()
    yield wait_row("a setting that replaces a long run", [answered(page, lambda: enter(page, "Steps", 100))])
    page.close()

    page = open_page(browser, server.url + link(rows=1_000_000, weights=[1] * 20))
    scene_id(page)
    seconds = answered(page, lambda: go_to(page, "Results"))
    yield ["the Results page, 1,000,000 x 20", f"{seconds:.2f} s", "", "2 s", met(seconds <= 2)]
    page.close()

    race = [{"method": method, "steps": STEPS} for method in ("batch", "sgd", "minibatch")] + [{"rule": "adam"}]
    for work, address in {
        f"a race of four, {POINTS:,} points": link("compare", rows=POINTS, race=race),
        f"10 features, {POINTS:,} points": link(rows=POINTS, weights=[1] * 10),
        "the 3D bowl": link(rows=POINTS, landscape="bowl"),
    }.items():
        page = open_page(browser, server.url + address)
        scene_id(page)
        settle(page)
        yield rate_row(work, frame_rate(page))
        page.close()


def groups(browser: Browser, server, folder: Path) -> Rows:
    page = open_page(browser, server.url)
    scene_id(page)
    answered(page, partial(page.locator("input[type=file]").set_input_files, write_groups(folder, POINTS)))
    answered(page, partial(press, page, "Use all columns"))
    answered(page, page.get_by_text("A slope for each group").click)
    answered(page, partial(enter, page, "Steps", STEPS))
    yield rate_row(f"eight groups with their own slopes, {POINTS:,} points", frame_rate(page))
    page.close()


# A move for every frame, as a real mouse gives; Playwright's own would each wait for a round trip.
_WIGGLE = """([x, y]) => {
  const move = (now) => {
    const place = { pointerId: 1, clientX: x, clientY: y + 60 * Math.sin(now / 200) };
    document.dispatchEvent(new PointerEvent("pointermove", place));
    if (!window.letGo) requestAnimationFrame(move);
  };
  window.letGo = false;
  requestAnimationFrame(move);
}"""


def dragging(browser: Browser, server) -> Rows:
    for thing, method in (("line", "hand"), ("point", "batch")):
        page = open_page(browser, server.url + link(rows=POINTS, method=method))
        scene_id(page)
        if thing == "point":
            press(page, "Edit points")
        settle(page)
        rates, waits = [], []
        for x in (1, 2, 3):
            place = pixel(page, x, 2)
            if thing == "line":
                page.get_by_label("Right end of the line").hover()
            else:
                page.mouse.move(*place)
            page.mouse.down()
            page.evaluate(_WIGGLE, place)
            rates.append(frame_rate(page, 2))
            page.evaluate("window.letGo = true")
            waits.append(answered(page, page.mouse.up))
        yield rate_row(f"dragging a {thing}, {POINTS:,} points", median(rates))
        yield wait_row("the refit after letting go", waits)
        page.close()


def starting(browser: Browser, folder: Path) -> Rows:
    (folder / "chart.py").write_text(ONE_CHART)

    def one_chart():
        port = free_port()
        options = [f"--server.port={port}", "--server.address=127.0.0.1", "--server.headless=true"]
        command = [sys.executable, "-m", "streamlit", "run", "chart.py", "--browser.gatherUsageStats=false", *options]
        return serving(command, f"http://127.0.0.1:{port}", cwd=folder)

    times = {".lr[data-scene]": [], ".js-plotly-plot .main-svg": []}
    for _ in range(3):
        for start, shown in zip((linreg_server, one_chart), times, strict=True):
            began = time.perf_counter()
            with start() as server:
                page = open_page(browser, server.url)
                page.wait_for_selector(shown)
                times[shown].append(time.perf_counter() - began)
                page.close()
    ours, theirs = map(median, times.values())
    beside = f"{ours / theirs:.2f}x a one-chart app ({theirs:.2f} s)"
    yield ["from `linreg` to a moving line", f"{ours:.2f} s", beside, "1.5x", met(ours <= 1.5 * theirs)]


def measurements() -> Rows:
    with chromium() as browser, tempfile.TemporaryDirectory() as folder:
        yield from starting(browser, Path(folder))
        with linreg_server() as server:
            yield from playing(browser, server)
            yield from groups(browser, server, Path(folder))
            yield from dragging(browser, server)


if __name__ == "__main__":
    print_table(["work", "linreg", "beside", "goal", "result"], measurements())
