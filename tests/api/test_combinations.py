"""Shapes, groups, weights, a filter and held-out rows, mixed at random: against statsmodels, and in every export."""

import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

import linreg
from linreg.export.formats import FORMATS
from tests.tables import houses

FORMULAS = {"": "{}", "logs": "np.log({})", "log10": "np.log10({})", "sqrt": "np.sqrt({})", "reciprocal": "I(1/{})"}
OPTIONS = {
    "products": ("area", "town"),
    "baseline": {"town": "York"},
    "between": {"age": (5, 55)},
    "only": {"town": ["Hull", "York"]},
    "holdout": 0.2,
    "intercept": False,
}


@pytest.mark.parametrize("seed", range(15))
def test_a_mixed_model_agrees_with_statsmodels_and_can_be_read_backwards_and_exported(seed):
    chance, table = np.random.default_rng(seed), houses()
    table.loc[0, "area"] = np.nan
    settings = {name: value for name, value in OPTIONS.items() if chance.random() < 0.5}
    shapes = dict(zip(("area", "price"), chance.choice([*FORMULAS], 2).tolist(), strict=True))
    for column, shape in shapes.items():
        settings |= {shape: [*settings.get(shape, ()), column]} if shape else {}
    weight, power = ["age", "area", "price"][seed % 3], int(chance.choice([1, -1, -2]))
    result = linreg.fit(table, "price", ["town", "area"], weight=weight, weight_power=power, **settings)

    analysis = result.facts.analysis
    used = table.iloc[np.searchsorted(analysis.table.rows, analysis.training.rows)]
    x, y = (FORMULAS[shape].format(column) for column, shape in shapes.items())
    formula = f"{y} ~ {x} {'*' if 'products' in settings else '+'} town"
    theirs = smf.wls(formula, used, weights=used[weight] ** float(power)).fit()
    assert result.to_dict()["statistics"]["aic"] == pytest.approx(theirs.aic, rel=1e-8)

    new = pd.DataFrame({"area": [60.0, 110.0], "town": ["Hull", "York"]})
    prices = new[["town"]].assign(price=result.predict(new)["value"])
    assert result.predict(prices)["value"].tolist() == pytest.approx([60, 110], rel=1e-8)

    assert not re.search(r"\b(nan|inf)\b", str(result))
    assert all(result.exported(FORMATS[name]) for name in ("workbook", "rows", "scripts"))
