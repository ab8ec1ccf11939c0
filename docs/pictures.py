"""Takes the pictures in the README and the docs from the real app:  make pictures"""

import io
from pathlib import Path

import numpy as np
from PIL import Image

from tests.browser.driver import chromium, go_to, link, linreg_server, new_scene, press, scene_id, settle
from tests.browser.looking import slider

FOLDER = Path(__file__).parent / "pictures"


def photo(page, width):
    image = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    return image.resize((width, width * image.height // image.width), Image.Resampling.LANCZOS)


def still(page, name):
    settle(page)
    page.mouse.move(0, 0)
    page.evaluate("document.activeElement.blur()")
    photo(page, 1280).quantize(255, Image.Quantize.FASTOCTREE).save(FOLDER / f"{name}.png", optimize=True)


def animation(page):
    frames = []
    for step in np.unique(np.geomspace(1, int(slider(page).get_attribute("max")) + 1, 36).round().astype(int)) - 1:
        slider(page).fill(str(step))
        page.evaluate("document.activeElement.blur()")
        settle(page)
        frames.append(photo(page, 800))
    palette = frames[len(frames) // 2].quantize(255, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(FOLDER / "descent.gif", save_all=True, append_images=rest, duration=[160] * len(rest) + [2000], loop=0)


def main():
    FOLDER.mkdir(exist_ok=True)
    with chromium() as browser, linreg_server() as server:

        def visit(address):
            page = browser.new_page(viewport={"width": 1280, "height": 720}, reduced_motion="reduce")
            page.goto(server.url + address)
            scene_id(page)
            settle(page)
            return page

        animation(visit(link()))
        page = visit(link(method="sgd", rows=40))
        slider(page).fill("12")
        still(page, "paused")
        still(visit(link(method="hand", rows=12, noise=0.45, data_seed=3, start=[0.1], start_intercept=1.9)), "by-hand")
        page = visit(link("compare"))
        with new_scene(page):
            press(page, "Learning rates")
        slider(page).fill("200")
        still(page, "race")
        page = visit(link("tune", tune="degree", rows=30, noise=0.4, curvature=0.4, data_seed=2))
        page.get_by_role("slider", name="Degree").fill("8")
        still(page, "tune")
        page = visit(
            link(source="sample", sample="iris-sepals", target="sepal width", features=["sepal length", "species"])
        )
        go_to(page, "Results")
        page.wait_for_selector(".st-key-figure-report .js-line")
        still(page, "results")


if __name__ == "__main__":
    main()
