"""From a data frame to the printed summary, beside statsmodels:  python -m benchmarks.data_frames"""

import numpy as np
import pandas as pd
import statsmodels.api as sm

import linreg
from benchmarks.timing import SPEED_HEADER, best_times, print_table, speed_row


def make_frame(rows: int = 1_000_000) -> pd.DataFrame:
    """Nine numeric features, one of text, and the target."""
    chance = np.random.default_rng(0)
    numbers = chance.normal(size=(rows, 9))
    frame = pd.DataFrame(numbers, columns=[f"m{j}" for j in range(9)])
    frame["region"] = chance.choice(["north", "south", "east", "west"], rows)
    frame["price"] = numbers @ chance.normal(size=9) + (frame["region"] == "west") + chance.normal(size=rows)
    return frame


def with_statsmodels(frame: pd.DataFrame) -> str:
    """pandas' own indicators are several times faster than a formula."""
    X = pd.get_dummies(frame.drop(columns="price"), drop_first=True, dtype=float).assign(intercept=1.0)
    return str(sm.OLS(frame["price"], X, hasconst=True).fit().summary())


def speed(name: str, frame: pd.DataFrame) -> list[str]:
    ours, theirs = best_times(lambda: str(linreg.fit(frame, target="price")), lambda: with_statsmodels(frame))
    return speed_row(f"1,000,000 x 10, with a {name} column", ours, "statsmodels", theirs, 3)


if __name__ == "__main__":
    frame = make_frame()
    print_table(SPEED_HEADER, [speed("text", frame), speed("categorical", frame.astype({"region": "category"}))])
