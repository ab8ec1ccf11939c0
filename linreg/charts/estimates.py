"""The coefficients with their intervals, and their paths under ridge. Standardised, they can share an axis."""

import numpy as np

from linreg.aliases import Array
from linreg.analysis import Analysis, Summary
from linreg.charts.marks import headed, upright
from linreg.charts.style import EXACT, POINTS, RUNS, Json, axis, literal, literals
from linreg.stats import RidgePath
from linreg.wording.equation import names_of
from linreg.wording.numbers import number

MOST_INTERVALS = 25
MOST_PATHS = 12
_DASHES = ("solid", "dash", "dot")


def intervals(summary: Summary) -> Json | None:
    """None for a lone coefficient, or for a constant target, which nothing can be standardised by."""
    stats, names = summary.stats, names_of(summary.analysis)
    if len(names) == 1 or np.isnan(stats.standardized).any():
        return None
    shown = _largest(stats.standardized, MOST_INTERVALS)
    factor, (low, high) = stats.problem.factor, stats.intervals[shown].T
    reach = (high - low) / 2 * factor.raw_deviations[shown] / factor.y_deviation
    ranges = [("" if np.isnan(a) else f"<br>{number(a)} to {number(b)}") for a, b in zip(low, high, strict=True)]
    places = list(range(len(shown)))
    points = {
        "x": stats.standardized[shown],
        "y": places,
        "mode": "markers",
        "marker": {"color": EXACT, "size": 8},
        "text": [f"{literal(names[j])}: {number(stats.fit.coef[j])}{r}" for j, r in zip(shown, ranges, strict=True)],
        "hovertemplate": "%{text}<extra></extra>",
    }
    if stats.has_std_errors:
        points["error_x"] = {"array": reach, "color": EXACT, "thickness": 2}
    title = f"Coefficients, with {summary.level} intervals" if stats.has_std_errors else "Coefficients"
    labels = literals([names[j] for j in shown], 22)
    return headed(
        title,
        [points],
        _cut(shown, names),
        xaxis=axis("standardised coefficient", rangemode="tozero"),
        yaxis={"tickvals": places, "ticktext": labels, "range": [len(shown) - 0.5, -0.5], "zeroline": False},
        shapes=[upright(0, POINTS)],
        height=max(180, 100 + 22 * len(shown)),
    )


def ridge_paths(analysis: Analysis, path: RidgePath) -> Json:
    names, shown = names_of(analysis), _largest(np.abs(path.standardized).max(axis=0), MOST_PATHS)
    lines = [
        {
            "x": path.ridge,
            "y": path.standardized[:, j],
            "customdata": path.coef[:, j],
            "name": literal(names[j], 18),
            "mode": "lines",
            "line": {"color": RUNS[place % len(RUNS)], "dash": _DASHES[place // len(RUNS)]},
            "hovertemplate": f"λ = %{{x}}<br>{literal(names[j])}: %{{customdata:.5~g}}<extra></extra>",
        }
        for place, j in enumerate(shown)
    ]
    layout: Json = {**_over_ridge(analysis, path), "yaxis": axis("standardised coefficient"), "showlegend": True}
    return headed("Coefficients as λ grows", lines, _cut(shown, names), **layout)


def ridge_errors(analysis: Analysis, path: RidgePath) -> Json:
    line = {
        "x": path.ridge,
        "y": path.loo_rmse,
        "mode": "lines",
        "line": {"color": POINTS},
        "hovertemplate": "λ = %{x}<br>error: %{y:.5~g}<extra></extra>",
    }
    # A polynomial that overfits can be thousands of times worse than the best.
    known = path.loo_rmse[path.loo_rmse > 0]
    scale = "log" if len(known) and known.max() > 30 * known.min() else "linear"
    up = axis("leave-one-out RMSE", type=scale)
    return headed("Error on unseen rows", [line], yaxis=up, **_over_ridge(analysis, path))


def _over_ridge(analysis: Analysis, path: RidgePath) -> Json:
    model = analysis.model
    in_use = model.ridge if model.standardize_penalty and model.ridge != path.best else 0
    marks = [
        upright(ridge, colour)
        | {
            "label": {
                "text": text,
                "textposition": end,
                "textangle": 0,
                "xanchor": "left",
                "yanchor": "top",
                "font": {"color": colour},
            }
        }
        for ridge, colour, text, end in ((path.best, EXACT, "best", "end"), (in_use, POINTS, "in use", "middle"))
        if ridge
    ]
    return {"xaxis": axis("λ on standardised columns", type="log"), "shapes": marks}


def _cut(shown: list[int], names: list[str]) -> str:
    return f"the largest {len(shown)} of {len(names):,}" if len(shown) < len(names) else ""


def _largest(values: Array, most: int) -> list[int]:
    """The places of the largest, in their own order."""
    return sorted(np.argsort(-np.abs(values), kind="stable")[:most].tolist())
