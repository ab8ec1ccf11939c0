"""Our own Streamlit components. One shows the player and every other figure.

Streamlit's own charts would load a second copy of plotly.js, and take several times as long to draw.
"""

from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

from linreg.charts.style import Json, as_json
from linreg.ui import server


@cache
def _read(name: str) -> str | None:
    path = Path(__file__).parent / name
    return path.read_text(encoding="utf-8") if path.exists() else None


def mount_script(name: str, key: str, data: Json, **options: Any) -> None:
    """`name`.js from this folder, with `name`.css if there is one.

    The data goes as bytes of JSON. Given a dict, Streamlit would encode it twice, and slowly.
    """
    js, css = _read(f"{name}.js"), _read(f"{name}.css")
    component = st.components.v2.component(f"linreg_{name}", js=js, css=css, isolate_styles=False)
    component(key=key, data=as_json(data), **options)


def mount(key: str, data: Json) -> None:
    mount_script("bridge", key, {**data, "assets": server.asset_paths()})
