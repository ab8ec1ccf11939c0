"""The column that weights the rows, and what it holds."""

from linreg.data import Table
from linreg.model.weights import MEANINGS, formula, likely_power
from linreg.recipe import Model
from linreg.ui import state
from linreg.ui.widgets import Controls, choose
from linreg.wording.numbers import short_names

_HELP = (
    "Precise rows then count for more. Where the noise is a share of the signal, take x or y as a standard deviation."
)


def weight_controls(controls: Controls, table: Table, model: Model) -> None:
    def weight_by(name: str | None) -> None:
        state.session().change(weight=name, weight_power=1 if name is None else likely_power(name, model))

    # No column's name starts with a space, so none is taken for the first choice.
    columns: dict[str | None, str] = {None: " No weights"}
    columns |= {column.name: column.name for column in table.columns if column.kind == "number"}
    choose("Row weights", "weight", columns, model.weight, weight_by, help=_HELP)
    if model.weight is not None:
        (name,) = short_names([model.weight], 10)
        meanings = {power: f"{formula(name, power)}, for {meaning}s" for power, meaning in MEANINGS.items()}
        controls.select("Each row weighs", "weight_power", meanings)
