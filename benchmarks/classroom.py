"""Thirty visitors on one server of this script's own, on loopback:  python -m benchmarks.classroom

Each speaks Streamlit's protocol as a browser does, and changes a setting every five seconds for two minutes.
"""

import asyncio
import random
import time
from urllib.parse import urlsplit

import numpy as np
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from benchmarks.timing import met, print_table
from tests.browser.driver import link, linreg_server

VISITORS, PAUSE, CHANGES = 30, 5, 24


async def visit(url: str, number: int, waits: list[float], errors: list[str]) -> None:
    chance, boxes = random.Random(number), {}
    settings = {
        "rows": chance.choice([100, 1_000, 10_000]),
        "weights": [1] * chance.choice([1, 1, 5]),
        "method": chance.choice(["batch", "sgd", "minibatch"]),
        "ridge": 0.5,
    }
    request = BackMsg()
    request.rerun_script.query_string = urlsplit(link(**settings)).query
    await asyncio.sleep(chance.uniform(0, PAUSE))
    async with connect(url.replace("http", "ws") + "/_stcore/stream", max_size=None, proxy=None) as socket:
        for _ in range(CHANGES + 1):
            began, drawn = time.perf_counter(), False
            await socket.send(request.SerializeToString())
            while (message := ForwardMsg.FromString(await socket.recv())).WhichOneof("type") != "script_finished":
                element = message.delta.new_element
                boxes[element.text_input.label.split(" (")[0]] = element.text_input.id
                drawn |= '"scene"' in element.bidi_component.json
                if element.WhichOneof("type") in ("exception", "alert"):
                    errors.append(str(element))
            errors += ["no run was sent"] * (not drawn)
            waits.append(time.perf_counter() - began)
            label, value = chance.choice(
                [
                    ("Learning rate", chance.uniform(0.005, 0.1)),
                    ("Noise", chance.uniform(0.1, 1)),
                    ("Rows", chance.randrange(50, 200)),
                ]
            )
            del request.rerun_script.widget_states.widgets[:]
            request.rerun_script.widget_states.widgets.add(id=boxes[label], string_value=f"{value:.4g}")
            await asyncio.sleep(max(0, began + PAUSE - time.perf_counter()))


async def main() -> None:
    waits, errors, memory = [], [], []
    with linreg_server() as server:
        visits = asyncio.gather(*(visit(server.url, number, waits, errors) for number in range(VISITORS)))
        deadline = time.monotonic() + 2 * PAUSE * CHANGES
        while not visits.done() and time.monotonic() < deadline:
            memory.append(psutil.Process(server.pid).memory_info().rss / 1e9)
            await asyncio.sleep(1)
        await asyncio.wait_for(visits, 1)
    middle, slow = np.percentile(waits, [50, 95])
    growth = f"{memory[len(memory) // 2]:.2f} GB halfway, {max(memory):.2f} GB at most"
    print_table(
        ["measure", "linreg", "goal", "result"],
        [
            [f"95% of {len(waits)} answers within", f"{slow:.2f} s (median {middle:.2f} s)", "1 s", met(slow <= 1)],
            ["errors", len(errors), 0, met(not errors)],
            ["server memory", growth, "1.5 GB", met(max(memory) < 1.5)],
        ],
    )


if __name__ == "__main__":
    asyncio.run(main())
