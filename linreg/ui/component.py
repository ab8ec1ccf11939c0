"""The one Streamlit component, which shows the player and every other figure.

Streamlit's own charts would load a second copy of plotly.js, and take several times as long to draw.
"""

from pathlib import Path

import streamlit as st

from linreg.charts.style import Json, as_json
from linreg.ui import server

_BRIDGE = (Path(__file__).parent / "bridge.js").read_text(encoding="utf-8")


def mount(key: str, data: Json) -> None:
    component = st.components.v2.component("linreg", js=_BRIDGE, isolate_styles=False)
    # As bytes, since Streamlit would encode a dict twice, and slowly.
    component(key=key, data=as_json({**data, "assets": server.asset_paths()}))
