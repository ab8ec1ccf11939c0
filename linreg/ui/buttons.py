"""Buttons that need no answer from the server."""

from pathlib import Path
from typing import Any

import streamlit as st

_SCRIPT = (Path(__file__).parent / "buttons.js").read_text(encoding="utf-8")


def copy(label: str, key: str, text: str, html: str = "") -> None:
    _mount(key, {"label": label, "copy": {"text/plain": text} | ({"text/html": html} if html else {})})


def save_figure(label: str, figure_key: str, file_format: str) -> None:
    _mount(f"{figure_key}-{file_format}", {"label": label, "figureKey": figure_key, "format": file_format})


def _mount(key: str, data: dict[str, Any]) -> None:
    component = st.components.v2.component("linreg_button", js=_SCRIPT, isolate_styles=False)
    component(key=f"button-{key}", data=data, width="content")
