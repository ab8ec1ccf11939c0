"""Users' text, made safe for the places where Streamlit reads Markdown."""

import re

_JOINER = "\u2060"  # invisible


def literal(text: str) -> str:
    """Markdown that shows `text` as it is: no image, link, formula or emoji."""
    # Streamlit finds emoji codes, addresses and arrows after escapes are undone, so those are split instead.
    text = re.sub(r"(:(?=\S)|@|(?i:www)(?=\.)|[-<>~](?=[-=>]))", rf"\1{_JOINER}", text)
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", text)


def formula(latex: str) -> str:
    """LaTeX that cannot break out of its block, and so cannot become Markdown."""
    return " ".join(latex.replace("$", "").split())
