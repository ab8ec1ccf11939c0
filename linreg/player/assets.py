"""The scripts and styles that a page needs in order to show the player."""

import re
from functools import cache
from importlib.resources import files
from pathlib import Path

_PLAYER = Path(__file__).parent / "web"


@cache
def player_script() -> str:
    """The modules as one, which exports `Player` and `drawFigure`. So no two may define the same name."""
    source = "\n".join(path.read_text(encoding="utf-8") for path in sorted(_PLAYER.glob("*.js")))
    return re.sub(r'^import [^;]+ from "\./\w+\.js";\n', "", source, flags=re.MULTILINE)


@cache
def player_styles() -> str:
    return "\n".join(path.read_text(encoding="utf-8") for path in sorted(_PLAYER.glob("*.css")))


def plotly_script() -> bytes:
    """The plotly.js of the installed Plotly, so that nothing is fetched from elsewhere."""
    return files("plotly").joinpath("package_data/plotly.min.js").read_bytes()
