"""A result in a notebook: the exported page in a frame, which keeps its keys, styles and scripts to itself."""

import contextlib
import html
from collections.abc import Sequence

from linreg.analysis import Outcome, Summary
from linreg.analysis.fitting import fit
from linreg.export.web_page import web_page
from linreg.notes import Note, Refusal
from linreg.player.scene import run_scene
from linreg.recipe import Labels, Method, View
from linreg.wording.spelling import Spelling

# It sizes each frame as its page asks. Only a notebook that is trusted runs it, or keeps the frame.
_SCRIPT = """{
  window.linregFrames ??= ({ source, data }) => {
    for (const frame of document.querySelectorAll("iframe.linreg")) {
      if (frame.contentWindow === source && data?.linregHeight > 0) frame.style.height = `${data.linregHeight}px`;
    }
  };
  addEventListener("message", window.linregFrames);
}"""
# JupyterLab's theme, where there is one, comes before the system's.
_STYLES = """
iframe.linreg + pre { display: none; }
[data-jp-theme-light="true"] iframe.linreg { color-scheme: light; }
[data-jp-theme-light="false"] iframe.linreg { color-scheme: dark; }
"""


def notebook_output(
    summary: Summary, labels: Labels, guesses: Sequence[Note], spelling: Spelling, text: str, any_method: bool
) -> str:
    """`text` is shown in place of the frame where that is removed, as in a notebook that is not trusted."""
    scene = run_scene(_worth_watching(summary.outcome) if any_method else summary.outcome, ())
    source = html.escape(web_page(summary, scene, View(), labels=labels, guesses=guesses, word=spelling.note).decode())
    return (
        '<iframe class="linreg" title="A linear fit" sandbox="allow-scripts allow-downloads" allow="fullscreen *" '
        f'style="display: block; width: 100%; height: 720px; border: 0" srcdoc="{source}"></iframe>'
        f"<pre>{html.escape(text)}</pre><style>{_STYLES}</style><script>{_SCRIPT}</script>"
    )


def _worth_watching(exact: Outcome) -> Outcome:
    """The closed form has nothing to play, so play batch descent if that converges to the same fit."""
    with contextlib.suppress(Refusal):
        descent = fit(exact.analysis, Method("batch"))
        if descent.status == "converged":
            return descent
    return exact
