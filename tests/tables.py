"""Made-up tables, and the summary of any table, for the tests of results and exports."""

import numpy as np
import pandas as pd

from linreg.analysis import File, Pipeline
from linreg.recipe import Recipe


def houses(rows=80, seed=0):
    """Prices that follow an area, an age and a town."""
    rng = np.random.default_rng(seed)
    area, age = rng.uniform(30, 150, rows).round(1), rng.integers(1, 60, rows)
    town = rng.choice(["Bath", "Hull", "York"], rows)
    price = 100 + 2 * area - 0.8 * age + 30 * (town == "York") + rng.normal(0, 10, rows)
    return pd.DataFrame({"area": area, "age": age, "town": town, "price": price.round(2)})


def file_of(table, name="table.csv"):
    """From a frame, or from text."""
    return File(name, (table if isinstance(table, str) else table.to_csv(index=False)).encode())


def summary_of(table=None, **settings):
    """The closed form unless a method is named. A frame's last column is fitted to all its others."""
    given = {} if table is None else {"source": "file"}
    if isinstance(table, pd.DataFrame):
        given |= {"target": table.columns[-1], "features": list(table.columns[:-1])}
    recipe = Recipe().change(**{"method": "exact", **given, **settings})
    pipeline = Pipeline(None if table is None else file_of(table))
    return pipeline.summary(recipe)
