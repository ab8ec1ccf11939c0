"""What the web server needs beside Streamlit's own: the player's files, and upkeep."""

import asyncio
import hashlib
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import cache
from importlib.metadata import version

import streamlit as st
from starlette.formparsers import MultiPartParser
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from streamlit import net_util
from threadpoolctl import threadpool_limits

from linreg.player import assets
from linreg.ui import visitors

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


def routes() -> list[Route]:
    prefix = "/".join(filter(None, [st.get_option("server.baseUrlPath").strip("/"), _FOLDER]))
    return [Route(f"/{prefix}/{{stamp}}/{{name}}", _serve)]


def keep_private() -> None:
    """Close the two ways out that no setting closes."""
    # Starlette would spool an upload of over 1 MB to a temporary file.
    MultiPartParser.spool_max_size = 2**62
    # Streamlit would ask a service on the internet for this computer's address, to print it and to check origins.
    vars(net_util).update(get_external_ip=lambda: None, get_internal_ip=socket.gethostname)


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    # Visitors already share the cores. Threads of BLAS that wait for a busy core make it several times slower.
    threadpool_limits(1)
    sweeper = asyncio.create_task(visitors.sweep())
    yield
    sweeper.cancel()
