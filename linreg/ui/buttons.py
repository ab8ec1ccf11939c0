"""Buttons that need no answer from the server."""

from typing import Any

from linreg.ui import component


def copy(label: str, key: str, text: str, html: str = "") -> None:
    _mount(key, {"label": label, "copy": {"text/plain": text} | ({"text/html": html} if html else {})})


def save_figure(label: str, figure_key: str, file_format: str) -> None:
    _mount(f"{figure_key}-{file_format}", {"label": label, "figureKey": figure_key, "format": file_format})


def _mount(key: str, data: dict[str, Any]) -> None:
    component.mount_script("buttons", f"button-{key}", data, width="content")
