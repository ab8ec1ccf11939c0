"""Where the app can be reached: the greeting that says so, and the page for a name that is not allowed."""

import re
import socket
from collections.abc import Sequence
from ipaddress import ip_address

import psutil
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from linreg.ui.streamlit_internals import is_host_allowed

LOOPBACK = ("localhost", "127.0.0.1", "::1")
_EVERYWHERE = (None, "0.0.0.0", "::")

_NOT_ALLOWED = """linreg does not answer under the name “{name}”.

It answers only under names that it was given, so that another website cannot pose as it.

If you were sent this address, ask for the one that linreg printed when it started.

If you run this server, allow the name:

    linreg app --allow-host {name}

or, where you cannot give flags, add it to allowedHosts in .streamlit/config.toml.
"""


def greeting(host: str | None, port: int, path: str, allowed: Sequence[str]) -> tuple[str, str]:
    """An address that works on this computer, and the text that announces it."""

    def address(name: str) -> str:
        return f"http://{f'[{name}]' if ':' in name else name}:{port}/{path.strip('/')}".rstrip("/")

    own = address("localhost" if host is None or host in _EVERYWHERE else host)
    names = [name for name in allowed if name not in (*LOOPBACK, host) and "*" not in name]
    lines = [f"linreg is running at {own}"]
    if host in LOOPBACK:
        lines += [f"Through your proxy, it also answers as {name}" for name in names]
    else:
        if not names:
            names = [name for name in _network_addresses(host) if name == host or not allowed or "*" in allowed]
        lines += [f"For a class, give out {address(name)}" for name in names]
        lines.append("There is no login: anyone who can reach this computer can use it.")
    return own, "\n".join([*lines, "Press Ctrl+C to stop."])


def _network_addresses(host: str | None) -> list[str]:
    """Read from this computer's own interfaces, so that no other host is asked."""
    if host is not None and host not in _EVERYWHERE:
        return [host]
    found = (each for interface in psutil.net_if_addrs().values() for each in interface)
    addresses = (ip_address(each.address) for each in found if each.family == socket.AF_INET)
    return [str(address) for address in addresses if not (address.is_loopback or address.is_link_local)]


def explaining_refused_names(app: ASGIApp) -> ASGIApp:
    """Streamlit serves its page under any name and then refuses to connect it, which leaves it blank for ever."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope) if scope["type"] == "http" else Headers()
        host, answer = headers.get("host", ""), app
        if "text/html" in headers.get("accept", "") and not is_host_allowed(host):
            name = re.sub(r":\d+$|[][]", "", host)
            answer = PlainTextResponse(_NOT_ALLOWED.format(name=name), status_code=403)
        await answer(scope, receive, send)

    return serve
