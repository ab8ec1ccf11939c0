from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

from linreg.recipe import Recipe
from linreg.session.links import to_link

ROOT = Path(__file__).parents[2]


@pytest.fixture
def open_app():
    """Opens a page of the app at the link for some settings. `upload` is a file's name and bytes."""

    def open_app(page="fit", upload=None, **settings):
        # AppTest cannot run an st.App, so it gets the function inside it.
        app = AppTest.from_string("from app import main\nmain()", default_timeout=60)
        app.query_params.update(to_link(Recipe().change(**settings)))
        app.run()
        app.session_state["visitor"].opened |= {"generator", "model", "method", "own-data", "runs"}  # popovers
        app.run()
        if upload:
            app.sidebar.file_uploader[0].set_value((*upload, "application/octet-stream")).run()
        if page != "fit":
            app.switch_page(str(ROOT / "pages" / f"{page}.py")).run()
        assert not app.exception
        return app

    return open_app
