"""Results in a real JupyterLab. The `visit` fixture fails a test whose page asks for anything from elsewhere."""

import json
import os
import secrets
import sys

import pytest
from playwright.sync_api import expect

from tests.awkward import HOSTILE
from tests.browser import driver

pytestmark = pytest.mark.notebook

SESSION = "window.jupyterapp?.shell.currentWidget?.sessionContext"
CELLS = [
    f"""import linreg, numpy as np, pandas as pd
x = np.linspace(0, 5, 30)
frame = pd.DataFrame({{"area": x, "price": 2 * x + np.sin(9 * x)}}, index=[f"<b>house {{i}}" for i in range(30)])
frame.iloc[20, 1] = 40
odd = frame.set_axis([{HOSTILE[1]!r}, '"></iframe></script><u>$y$ &amp;'], axis="columns")""",
    'linreg.fit(frame, target="price")',
    'linreg.fit(odd, target=odd.columns[1], method="sgd", steps=500)',
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("notebooks")


@pytest.fixture(scope="module")
def server(folder, tmp_path_factory):
    """JupyterLab as it is installed, with settings and a key for trusting notebooks of its own."""
    home, port, token = tmp_path_factory.mktemp("jupyter"), driver.free_port(), secrets.token_hex()
    settings = home / "config/lab/user-settings/@jupyterlab/apputils-extension/notification.jupyterlab-settings"
    settings.parent.mkdir(parents=True)
    settings.write_text(json.dumps({"fetchNews": "false", "checkForUpdates": False}))
    places = {f"JUPYTER_{kind.upper()}_DIR": str(home / kind) for kind in ("config", "data", "runtime")}
    options = [f"--port={port}", "--ip=127.0.0.1", "--no-browser", "--allow-root", "--expose-app-in-browser"]
    options += ["--LabApp.extension_manager=readonly", "--ServerApp.port_retries=0", "--log-level=WARN"]
    env = os.environ | places | {"JUPYTER_TOKEN": token, "IPYTHONDIR": str(home / "ipython")}
    command = [sys.executable, "-m", "jupyterlab", *options]
    with driver.serving(command, f"http://127.0.0.1:{port}", "api", env=env, cwd=folder) as process:
        process.token = token
        yield process


@pytest.fixture(scope="module")
def saved(browser, server, folder):
    """A notebook that was run and saved in JupyterLab, whose kernel has been shut down."""
    cells = [
        {"cell_type": "code", "id": f"c{n}", "source": source, "metadata": {}, "outputs": [], "execution_count": None}
        for n, source in enumerate(CELLS)
    ]
    metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    path = folder / "fits.ipynb"
    path.write_text(json.dumps({"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}))
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(server.url + address(server, path))
        page.wait_for_function(f"{SESSION}?.session?.kernel?.status === 'idle'", timeout=60_000)
        command(page, "notebook:run-all-cells")
        for output in outputs(page):
            expect(output.get_by_label("Step", exact=True)).not_to_have_value("0")
        command(page, "docmanager:save")
        page.evaluate(f"{SESSION}.shutdown()")
    return path


def address(server, path):
    return f"/lab/workspaces/{secrets.token_hex(4)}/tree/{path.name}?token={server.token}"


def command(page, name, **arguments):
    page.evaluate("async (given) => { await jupyterapp.commands.execute(...given); }", [name, arguments])


def outputs(page):
    """Each output's page, brought into view in its turn."""
    for place in (1, 2):
        frame = page.locator(".jp-CodeCell").nth(place).locator("iframe")
        frame.evaluate("frame => frame.scrollIntoView()")
        expect(frame.content_frame.locator(".lr[data-scene]")).to_be_visible()
        yield frame.content_frame


def test_a_reopened_notebook_plays_each_result_by_itself(visit, server, saved):
    page = visit(address(server, saved), reduced_motion="reduce")
    first, second = (output.get_by_label("Step", exact=True) for output in outputs(page))
    for output, own, other, others_step in zip(outputs(page), [first, second], [second, first], "02", strict=True):
        output.get_by_role("button", name="Forward one").click()
        page.keyboard.press("ArrowRight")
        expect(own).to_have_value("2")
        expect(other).to_have_value(others_step)
    for output in outputs(page):
        output.get_by_role("button", name="Play", exact=True).click()
        expect(output.get_by_label("Step", exact=True)).not_to_have_value("2")
        expect(output.get_by_text("Row “<b>house 20” lies")).to_contain_text("dropped=['<b>house 20']")
        output.get_by_text("Measures and figures").click()
        expect(output.locator("#figures .js-plotly-plot")).to_have_count(4)
        expect(output.locator("#figures .textpoint").first).to_have_text("<b>house 20")
    assert saved.stat().st_size < 2 * 2_500_000


def test_an_output_fits_its_frame_takes_jupyters_theme_and_keeps_names_as_text(visit, server, saved):
    page = visit(address(server, saved), color_scheme="null")  # an emulated scheme would overrule the frame's
    *_, odd = outputs(page)
    expect(odd.locator("h1")).to_contain_text('"></iframe></script><u>$y$ &amp; = ')
    expect(odd.locator(".lr-fit .xtitle")).to_have_text(HOSTILE[1])
    expect(odd.locator("img, u")).to_have_count(0)
    expect(page.locator(".jp-OutputArea :is(img, u, pre:visible)")).to_have_count(0)
    odd.get_by_text("Measures and figures").click()
    expect(odd.locator("#figures .js-plotly-plot")).to_have_count(4)
    height = odd.locator("html").evaluate("page => page.offsetHeight")
    expect(page.locator("iframe.linreg").last).to_have_css("height", f"{height}px")
    expect(odd.locator(".lr")).to_have_css("background-color", "rgb(255, 255, 255)")
    command(page, "apputils:change-theme", theme="JupyterLab Dark")
    expect(odd.locator(".lr")).to_have_css("background-color", "rgb(14, 17, 23)")


def test_a_notebook_that_is_not_trusted_shows_the_summary(visit, server, saved):
    copy = saved.with_name("from-a-stranger.ipynb")
    copy.write_text(saved.read_text(encoding="utf-8").replace("import linreg,", "import  linreg,"), encoding="utf-8")
    page = visit(address(server, copy))
    expect(page.locator(".jp-OutputArea pre").first).to_be_visible()
    expect(page.locator(".jp-OutputArea pre").first).to_contain_text("Row “<b>house 20” lies")
    expect(page.locator(".jp-OutputArea :is(iframe, img, u)")).to_have_count(0)
