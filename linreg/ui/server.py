"""The web server: Streamlit's, with the player's files, a greeting and upkeep added."""

import asyncio
import gc
import hashlib
import sys
import webbrowser
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import cache
from importlib.metadata import version
from threading import Thread
from typing import Any

import streamlit as st
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from threadpoolctl import threadpool_limits

from linreg.player import assets
from linreg.ui import streamlit_internals, visitors
from linreg.ui.addresses import explaining_refused_names, greeting

_OPEN_FILES = 10_000
_FOLDER = "linreg-assets"
_ASSETS: dict[str, tuple[str, Callable[[], bytes]]] = {
    "plotly": ("text/javascript", assets.plotly_script),
    "player": ("text/javascript", lambda: assets.player_script().encode()),
    "styles": ("text/css", lambda: assets.player_styles().encode()),
}


@cache
def asset_paths() -> dict[str, str]:
    """Relative, so that they work under any path prefix. They change with their content, so they cache for ever."""
    content = version("plotly") + assets.player_script() + assets.player_styles()
    stamp = hashlib.sha256(content.encode()).hexdigest()[:12]
    return {name: f"{_FOLDER}/{stamp}/{name}" for name in _ASSETS}


def _serve(request: Request) -> Response:
    if request.path_params["name"] not in _ASSETS:
        return Response(status_code=404)
    media_type, read = _ASSETS[request.path_params["name"]]
    headers = {"Cache-Control": "public, max-age=31536000, immutable"}
    return Response(read(), media_type=media_type, headers=headers)


def _routes() -> list[Route]:
    prefix = "/".join(filter(None, [st.get_option("server.baseUrlPath").strip("/"), _FOLDER]))
    return [Route(f"/{prefix}/{{stamp}}/{{name}}", _serve)]


def prepare() -> dict[str, Any]:
    """The options for `st.App`. Streamlit looks for that call in app.py's own text, so it cannot be made here."""
    streamlit_internals.apply_patches()
    return {"routes": _routes(), "middleware": [Middleware(explaining_refused_names)], "lifespan": _lifespan}


@asynccontextmanager
async def _lifespan(_: object) -> AsyncIterator[None]:
    # Visitors already share the cores. Threads of BLAS that wait for a busy core make it several times slower.
    threadpool_limits(1)
    _allow_many_connections()
    _collect_garbage_seldom()
    _greet()
    sweeper = asyncio.create_task(visitors.sweep())
    yield
    sweeper.cancel()


def _collect_garbage_seldom() -> None:
    """In a full hall, Python's search for garbage would take a tenth of the server's time."""
    gc.freeze()  # what has been imported will never be garbage
    gc.set_threshold(20_000)


def _allow_many_connections() -> None:
    """Each visitor takes four open files, and macOS allows a program only 256 until it asks for more."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if most == resource.RLIM_INFINITY else min(most, _OPEN_FILES)
        if 0 <= allowed < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def _greet() -> None:
    """The port is known and open by now. Streamlit is headless if told to be, or where there is no desktop."""
    address, text = greeting(
        *(st.get_option(f"server.{name}") for name in ("address", "port", "baseUrlPath", "allowedHosts"))
    )
    print(text, flush=True)
    if not st.get_option("server.headless"):
        # Some browsers do not return until they are closed.
        Thread(target=webbrowser.open, args=(address,), daemon=True).start()
