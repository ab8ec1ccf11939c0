"""A full hall on one server of this script's own, on loopback:  python -m benchmarks.classroom [VISITORS]

Each visitor speaks Streamlit's protocol as a browser does, and changes a setting every five seconds for a minute.
"""

import asyncio
import random
import sys
import time
from urllib.parse import urlsplit

import numpy as np
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from benchmarks.timing import met, print_table
from tests.browser.driver import link, linreg_server

VISITORS, PAUSE, CHANGES = 200, 5, 12


async def visit(url: str, number: int, waits: list[float], errors: list[str]) -> None:
    chance, typed = random.Random(number), {}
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
            began, drawn, boxes = time.perf_counter(), False, {}
            await socket.send(request.SerializeToString())
            while (message := ForwardMsg.FromString(await socket.recv())).WhichOneof("type") != "script_finished":
                element = message.delta.new_element
                if element.HasField("text_input"):
                    boxes[element.text_input.label.split(" (")[0]] = element.text_input
                drawn |= b'"scene"' in element.bidi_component.bytes
                if element.WhichOneof("type") in ("exception", "alert"):
                    errors.append(str(element))
            errors += [] if drawn else ["no run was sent"]
            waits.append(time.perf_counter() - began)
            label, value = chance.choice(
                [
                    ("Learning rate", chance.uniform(0.005, 0.1)),
                    ("Noise", chance.uniform(0.1, 1)),
                    ("Rows", chance.randrange(50, 200)),
                ]
            )
            typed[boxes[label].id] = f"{value:.4g}"
            widgets = request.rerun_script.widget_states.widgets
            del widgets[:]
            for box in boxes.values():
                widgets.add(id=box.id, string_value=typed.get(box.id, box.default))
            await asyncio.sleep(max(0, began + PAUSE - time.perf_counter()))


async def main(visitors: int) -> None:
    waits, errors, memory = [], [], []
    with linreg_server() as server:
        process, began = psutil.Process(server.pid), time.monotonic()
        busy = sum(process.cpu_times()[:2])
        visits = asyncio.gather(*(visit(server.url, number, waits, errors) for number in range(visitors)))
        while not visits.done() and time.monotonic() - began < 2 * PAUSE * CHANGES:
            memory.append(process.memory_info().rss / 1e9)
            await asyncio.sleep(1)
        await asyncio.wait_for(visits, 1)
        busy = sum(process.cpu_times()[:2]) - busy
    middle, slow = np.percentile(waits, [50, 95])
    print_table(
        [f"{visitors} visitors", "linreg", "goal", "result"],
        [
            [f"95% of {len(waits):,} answers within", f"{slow:.2f} s (median {middle:.2f} s)", "1 s", met(slow <= 1)],
            ["errors", len(errors), 0, met(not errors)],
            ["server memory, at most", f"{max(memory):.2f} GB", "2 GB", met(max(memory) < 2)],
            ["server time for an answer", f"{1000 * busy / len(waits):.0f} ms", "", ""],
        ],
    )


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else VISITORS))
