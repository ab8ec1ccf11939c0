"""Controls that show a setting and change it. The recipe is the truth; a widget only mirrors it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from linreg.analysis import races
from linreg.notes import Refusal
from linreg.recipe import Recipe
from linreg.session import number_input
from linreg.ui import state, visitors
from linreg.wording.glossary import SETTINGS

_UNKNOWN = object()


def mirror(name: str, value: object, changed: Callable[[Any], None], in_place: bool = False) -> dict[str, Any]:
    """The key and callback of a widget whose default is `value`, and which hands its changes to `changed`.

    When the value is changed from elsewhere, the key changes too. Merely setting the old widget is not safe: until
    it is next drawn, the browser reports its old value as the user's doing. page.js gives the new one the focus.
    A box that the user may be typing in just then is set `in_place`, so that no key is lost.
    """
    visitor = visitors.current()
    # A widget that made the latest change itself already shows it, in the user's own spelling.
    if visitor.entered.pop(name, None) is not visitor.session.work and visitor.shown.get(name, value) != value:
        if in_place and not visitor.session.undone:
            st.session_state[visitor.key(name)] = visitor.last_values[visitor.key(name)] = value
        else:
            visitor.renew(name)
    visitor.shown[name], key = value, visitor.key(name)

    def on_change() -> None:
        if visitor.last_values.get(key, _UNKNOWN) == st.session_state[key]:
            return  # Streamlit takes it for a change when the browser repeats the value of a widget that has gone
        before = visitor.session.work
        try:
            changed(st.session_state[key])
        except Refusal as refusal:
            visitor.session.complain(str(refusal))
        visitor.shown[name] = _UNKNOWN
        if visitor.session.work is not before:
            visitor.entered[name] = visitor.session.work

    return {"key": key, "on_change": on_change}


def choose(
    label: str, name: str, options: Mapping[Any, str], value: object, changed: Callable[[Any], None], **more: Any
) -> None:
    """A menu of `options`, which map values to their different labels."""
    values, labels = list(options), list(options.values())
    binding = mirror(name, (value, labels), lambda text: changed(values[labels.index(text)]))
    st.selectbox(label, labels, values.index(value) if value in options else None, **binding, **more)


def choose_many(
    label: str, name: str, options: Sequence[str], value: Sequence[str], changed: Callable[[Any], None], **more: Any
) -> None:
    offered = list(dict.fromkeys([*options, *value]))
    st.multiselect(label, offered, value, select_all=False, **mirror(name, (value, offered), changed), **more)


@dataclass(frozen=True)
class Controls:
    """Widgets for the recipe's settings or, with `runner`, for those of one run in the race."""

    recipe: Recipe
    runner: int | None = None

    def get(self, name: str) -> Any:
        return self.recipe.get(name) if self.runner is None else getattr(self.recipe.race.race[self.runner], name)

    def set(self, name: str, value: object) -> None:
        session = state.session()
        if self.runner is None:
            session.change(**{name: value})
        else:
            race = session.recipe.race.race or self.recipe.race.race
            session.change(race=races.with_runner(race, self.runner, {name: value}))

    def key(self, name: str) -> str:
        return name if self.runner is None else f"{name}-of-{self.runner}"

    def _help(self, name: str) -> dict[str, Any]:
        return {"help": SETTINGS.get(name)}

    def bind(self, name: str) -> dict[str, Any]:
        return mirror(self.key(name), self.get(name), partial(self.set, name))

    def number(
        self, label: str, name: str, read: Callable[[str], object] = number_input.read_number, **more: Any
    ) -> None:
        """A box to type in. Emptied, it goes back to the default."""
        default, shown = Recipe().get(name), number_input.shown(self.get(name))

        def entered(text: str) -> None:
            self.set(name, read(text) if text.strip() else default)

        binding = mirror(self.key(name), shown, entered, in_place=name == "weights")
        more = {"placeholder": number_input.shown(default), "autocomplete": "off", **self._help(name), **more}
        st.text_input(label, shown, **binding, **more)

    def whole(self, label: str, name: str, **more: Any) -> None:
        self.number(label, name, number_input.read_whole, **more)

    def switch(self, label: str, name: str, **more: Any) -> None:
        st.toggle(label, self.get(name), **self.bind(name), **self._help(name) | more)

    def slider(self, label: str, name: str, most: float, step: float, **more: Any) -> None:
        st.slider(label, 0.0, max(most, self.get(name)), self.get(name), step, **self.bind(name), **more)

    def segments(self, label: str, name: str, options: Mapping[Any, str], **more: Any) -> None:
        shown = {"default": self.get(name), "required": True, "format_func": options.__getitem__}
        st.segmented_control(label, list(options), **shown, **self.bind(name), **self._help(name) | more)

    def select(self, label: str, name: str, options: Mapping[Any, str], **more: Any) -> None:
        choose(label, self.key(name), options, self.get(name), partial(self.set, name), **self._help(name) | more)

    def select_many(self, label: str, name: str, options: Sequence[str], **more: Any) -> None:
        choose_many(label, self.key(name), options, self.get(name), partial(self.set, name), **more)


def popover(label: str, name: str, **more: Any) -> DeltaGenerator | None:
    """None until the visitor first opens it. Most never do, and every control that is drawn slows every rerun."""
    opened = visitors.current().opened
    box = st.popover(label, key=f"popover-{name}", on_change="rerun", **more)
    if box.open:
        opened.add(name)
    return box if name in opened else None


def paged(items: Any, size: int, label: str) -> Any:
    """The items, or if they are many, the page of them that the user picks."""
    if len(items) <= size:
        return items
    pages = -(-len(items) // size)
    page = st.number_input(f"{label}: page (of {pages:,})", 1, pages, width=150)
    return items[(page - 1) * size : page * size]
