"""Controls that show a setting and change it. The recipe is the truth; a widget only mirrors it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import streamlit as st

from linreg.analysis import typed
from linreg.notes import Refusal
from linreg.recipe import Recipe
from linreg.ui import state


def mirror(key: str, value: object, changed: Callable[[Any], None]) -> dict[str, Any]:
    """The arguments that make a widget show `value`, and call `changed` with what the user makes of it."""
    # Only when it differs, or a rerun would wipe what is being typed.
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value

    def on_change() -> None:
        try:
            changed(st.session_state[key])
        except Refusal as refusal:
            state.session().complain(str(refusal))

    return {"key": key, "on_change": on_change}


@dataclass(frozen=True)
class Controls:
    """Widgets for the recipe's settings or, with `runner`, for those of one run in the race."""

    recipe: Recipe
    runner: int | None = None

    def get(self, name: str) -> Any:
        return (
            self.recipe.get(name)
            if self.runner is None
            else getattr(self.recipe.race.race[self.runner], name)
        )

    def set(self, name: str, value: object) -> None:
        session = state.session()
        if self.runner is None:
            session.change(**{name: value})
            return
        race: list[object] = list(session.recipe.race.race or self.recipe.race.race)
        race[self.runner] = session.recipe.change(**vars(race[self.runner]) | {name: value}).method
        session.change(race=race)

    def bind(
        self, name: str, shown: object, read: Callable[[Any], object] = lambda value: value
    ) -> dict[str, Any]:
        key = name if self.runner is None else f"{name}-{self.runner}"
        return mirror(key, shown, lambda value: self.set(name, read(value)))

    def number(
        self, label: str, name: str, read: Callable[[str], object] = typed.read_number, **more: Any
    ) -> None:
        """A box to type in. Emptied, it goes back to the default."""
        binding = self.bind(
            name, typed.shown(self.get(name)), lambda t: read(t) if t.strip() else Recipe().get(name)
        )
        st.text_input(label, autocomplete="off", **binding, **more)

    def whole(self, label: str, name: str, **more: Any) -> None:
        self.number(label, name, typed.read_whole, **more)

    def switch(self, label: str, name: str, **more: Any) -> None:
        st.toggle(label, **self.bind(name, self.get(name)), **more)

    def slider(self, label: str, name: str, most: float, step: float, **more: Any) -> None:
        value = self.get(name)
        st.slider(label, 0.0, max(most, value), step=step, **self.bind(name, value), **more)

    def segments(self, label: str, name: str, options: Mapping[Any, str], **more: Any) -> None:
        binding = self.bind(name, self.get(name))
        st.segmented_control(
            label, list(options), required=True, format_func=options.__getitem__, **binding, **more
        )

    def select(self, label: str, name: str, options: Mapping[Any, str], **more: Any) -> None:
        """A value that is not among the options shows as the first."""
        values = list(options)
        place = values.index(self.get(name)) if self.get(name) in options else 0
        labels = list(options.values())
        st.selectbox(
            label, labels, **self.bind(name, labels[place], lambda text: values[labels.index(text)]), **more
        )
