"""Tables for the timings, like those that people bring: numbers, a text column, dates and missing cells."""

from pathlib import Path

import numpy as np
import pandas as pd


def write_table(folder: Path, rows: int, features: int = 10) -> Path:
    chance = np.random.default_rng(rows + features)
    numbers = chance.lognormal(3, 0.5, size=(rows, features - 2)).round(2)
    frame = pd.DataFrame(numbers, columns=[f"m{j}" for j in range(features - 2)])
    frame["region"] = chance.choice(["north", "south", "east", "west"], rows)
    frame["day"] = np.datetime64("2015-01-01") + chance.integers(0, 3000, rows)
    signal = numbers @ chance.normal(size=features - 2) + 9 * (frame["region"] == "west")
    frame["price"] = (500 + signal + chance.normal(0, 10, rows)).round(2)
    frame.loc[chance.random(rows) < 0.02, "m1"] = np.nan
    path = folder / f"{rows}x{features}.csv"
    frame.to_csv(path, index=False)
    return path


def write_groups(folder: Path, rows: int, groups: int = 8) -> Path:
    """A line for each group, each with its own slope."""
    chance = np.random.default_rng(rows + groups)
    x, group = chance.uniform(0, 10, rows).round(3), chance.integers(groups, size=rows)
    y = (3 * group + (2 - group / 4) * x + chance.normal(size=rows)).round(3)
    path = folder / f"{groups}-groups.csv"
    pd.DataFrame({"x": x, "site": [f"site {'ABCDEFGH'[each]}" for each in group], "y": y}).to_csv(path, index=False)
    return path
