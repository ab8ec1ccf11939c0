"""A recipe holds one of each part. Its settings are read and changed by name, and checked as they change."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, Self, get_type_hints

import msgspec

from linreg.notes import Note, Refusal, listed, quoted
from linreg.recipe import parts


@dataclass(frozen=True)
class Recipe:
    source: parts.Source = field(default_factory=parts.Source)
    generator: parts.Generator = field(default_factory=parts.Generator)
    reading: parts.Reading = field(default_factory=parts.Reading)
    second_reading: parts.SecondReading = field(default_factory=parts.SecondReading)
    edits: parts.Edits = field(default_factory=parts.Edits)
    model: parts.Model = field(default_factory=parts.Model)
    method: parts.Method = field(default_factory=parts.Method)
    race: parts.Race = field(default_factory=parts.Race)
    report: parts.Report = field(default_factory=parts.Report)
    predicting: parts.Predicting = field(default_factory=parts.Predicting)
    labels: parts.Labels = field(default_factory=parts.Labels)
    view: parts.View = field(default_factory=parts.View)

    def get(self, name: str) -> Any:
        """A setting, by its name."""
        return getattr(getattr(self, PART_OF[name]), name)

    def change(self, /, **changes: object) -> Self:
        """The recipe with some settings changed. A value of the wrong type or out of range is refused."""
        recipe = self
        for name, value in changes.items():
            checked = _checked(name, value)
            part = replace(getattr(recipe, PART_OF[name]), **{name: checked})
            recipe = replace(recipe, **{PART_OF[name]: part})
        return recipe

    def taking(self, other: "Recipe", *names: str) -> Self:
        """The recipe with some settings, or whole parts, of another."""
        taken = [name for name, part in PART_OF.items() if name in names or part in names]
        return self.change(**{name: other.get(name) for name in taken if other.get(name) != self.get(name)})

    def reset(self, *names: str) -> Self:
        """The recipe with some settings, or whole parts, back at their defaults."""
        return self.taking(Recipe(), *names)

    def from_zero(self) -> Self:
        """The recipe with every run starting from the zero line."""
        race = [replace(method, start=(), start_intercept=0.0) for method in self.race.race]
        return self.reset("start", "start_intercept").change(race=race)

    def settings(self) -> dict[str, Any]:
        """The settings that differ from their defaults, as values that JSON and TOML can hold."""
        found: dict[str, Any] = {}
        for part in fields(self):
            found |= _not_at_default(getattr(self, part.name))
        if self.race.race:
            found["race"] = [_not_at_default(method) for method in self.race.race]
        return found


_PARTS = {part: get_type_hints(kind, include_extras=True) for part, kind in get_type_hints(Recipe).items()}
PART_OF = {name: part for part, hints in _PARTS.items() for name in hints}  # by a setting's name
TYPE_OF = {name: hint for hints in _PARTS.values() for name, hint in hints.items()}


def is_list(setting: str) -> bool:
    return setting == "features" or Recipe().get(setting) == ()


def _not_at_default(part: Any) -> dict[str, Any]:
    return {f.name: getattr(part, f.name) for f in fields(part) if getattr(part, f.name) != f.default}


def _checked(name: str, value: object) -> Any:
    if name not in TYPE_OF:
        raise Refusal(f"There is no setting called {quoted(name)}.")
    try:
        return msgspec.convert(msgspec.to_builtins(value), TYPE_OF[name])
    except (ValueError, TypeError, RecursionError, msgspec.MsgspecError) as error:
        raise Refusal(f"{quoted(str(value), 40)} cannot be used: {_complaint(name, str(error))}.") from None


_BOUNDS = {"<=": "at most", ">=": "at least", "<": "below", ">": "above"}


def _complaint(name: str, error: str) -> str:
    """msgspec's "Expected `int` <= 10", in the user's words."""
    name = name.replace("_", " ")
    if bound := re.match(r"Expected `\w+` (of length )?([<>]=?) (\S+)", error):
        of_length, sign, limit = bound.groups()
        subject = f"the number of {name}" if of_length else name
        return f"{subject} must be {_BOUNDS[sign]} {float(limit):,.10g}"
    return f"it is not a possible value of {name}"


def from_settings(settings: Mapping[str, object]) -> tuple[Recipe, tuple[Note, ...]]:
    """The recipe that stored settings describe. One that is mangled keeps its default, with a note."""
    recipe, mangled = Recipe(), []
    for name, value in settings.items():
        try:
            recipe = recipe.change(**{name: value})
        except Refusal:
            mangled.append(quoted(name, 30))
    if not mangled:
        return recipe, ()
    text = f"Used the default for {listed(mangled)}: the stored value was unknown, mangled or out of range."
    return recipe, (Note("link", text),)
