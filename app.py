"""The app's entry point: `streamlit run app.py`."""

from pathlib import Path

import streamlit as st

from linreg.ui import frame, server


def main() -> None:
    frame.run(Path(__file__).resolve().parent / "pages")


server.keep_private()
app = st.App(main, routes=server.routes(), lifespan=server.lifespan)
