"""A recipe as the query of an address."""

import json
import re
from collections.abc import Mapping

from linreg.notes import Note
from linreg.recipe import COLUMN_SETTINGS, VERSION, Recipe, from_settings

# These are written as they are, and all other settings as JSON.
_BARE_TEXT = {
    "source", "sample", "target", "method", "rule", "usual_race", "clock", "errors", "panel", "landscape", "tune",
}  # fmt: skip
# Not settings: the version, a file's digest, and what mail and social sites add to a link to count clicks.
_SKIPPED = re.compile(r"v|(second_)?digest|(utm|mc|hsa|mtm)_\w+|\w*(clid|shid)|_\w+|ref|si")


def to_link(recipe: Recipe) -> dict[str, str]:
    """The query of an address. Nothing of an uploaded file goes into it."""
    recipe = recipe.reset("digest", "reading", "second_reading", "predicting")
    if recipe.source.source == "file":
        recipe = recipe.reset("edits", "labels", *COLUMN_SETTINGS).from_zero()
    settings = recipe.settings()
    query = {
        name: value if name in _BARE_TEXT else json.dumps(value, separators=(",", ":"), ensure_ascii=False)
        for name, value in settings.items()
    }
    return {"v": str(VERSION), **query} if query else {}


def from_link(query: Mapping[str, str]) -> tuple[Recipe, tuple[Note, ...]]:
    """The recipe in the query of an address, and a note on whatever could not be used."""
    settings = {name: _decoded(name, text) for name, text in query.items() if not _SKIPPED.fullmatch(name)}
    recipe, notes = from_settings(settings)
    if query.get("v", str(VERSION)) != str(VERSION):
        notes += (Note("link", "This link is from another version of linreg, so some settings may differ."),)
    return recipe, notes


def _decoded(name: str, text: str) -> object:
    if name in _BARE_TEXT:
        return text
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text  # which the setting's own check then turns down
