"""The app's entry point: `streamlit run app.py`."""

from pathlib import Path

import streamlit as st

from linreg.ui import frame, server


def main() -> None:
    frame.run(Path(__file__).resolve().parent / "pages")


app = st.App(main, **server.prepare())
