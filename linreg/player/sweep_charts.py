"""The right-hand charts of a sweep: its errors, and its coefficients' paths. Both run along the same axis."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from linreg.aliases import Array
from linreg.analysis.sweeps import NoiseSweep, Sweep, ValidatedSweep
from linreg.charts.style import GROUPS, POINTS, RUNS, TRUTH, Json, axis, literal, padded
from linreg.player.packing import packed
from linreg.wording import sweeps as words
from linreg.wording.numbers import number, short_names

MOST_NAMED = len(GROUPS)
_MOST_PATHS = 30
_LONGEST_LABEL = 15
_ROOM_FOR_NAMES = 0.46  # to the right of the lines, as a share of their width
_TRAINING, _UNSEEN = RUNS[:2]


@dataclass(frozen=True, eq=False)
class _Line:
    name: str
    colour: str
    values: Array  # as a hover tells them
    dotted: bool = False
    label: str = ""  # beside it, if not its name


def error_chart(sweep: Sweep) -> Json:
    """The best value is ringed on the first line."""
    lines, squared = _errors(sweep), isinstance(sweep, NoiseSweep)
    known = np.concatenate([line.values for line in lines])
    rounding = (1e-8 * sweep.analysis.training.spread) ** (2 if squared else 1)
    known = np.append(known[known > rounding], [] if (known > rounding).any() else [rounding])
    first = lines[0].values[lines[0].values > rounding]
    # A fit that has gone wild, or that passes through every row, leaves the chart rather than flatten the rest.
    low, high = known.min(), known.max()
    if len(first):
        low, high = (
            max(low, first.min() / 1000),
            min(high, max(first[-1 if sweep.setting == "rows" else 0], 4 * first.min())),
        )
    title = "squared error" if squared else "error (RMSE)"
    if high > 30 * low:
        decades = padded(np.log10(low), np.log10(high), 0.08)
        up = axis(title, decades, type="log", dtick=int(np.ceil(np.log10(high / low) / 4)))
    else:
        up = axis(title, padded(0 if squared else low, high, 0.1), nticks=5)
    return _chart(sweep, lines, [line.values for line in lines], up) | {"ringed": sweep.best}


def path_chart(sweep: Sweep) -> Json:
    """Standardised, so that they can share an axis. Those that are in the most fits are named."""
    factor, coef = sweep.analysis.problem.factor, sweep.fits.coef
    sizes = factor.standardized(coef)
    shown = np.lexsort([-np.abs(sizes[sweep.best or 0]), -np.count_nonzero(coef, axis=0)])[:_MOST_PATHS]
    colours = [*GROUPS, *[POINTS] * _MOST_PATHS]
    design = sweep.analysis.design
    # There is little room, and a level says more than its column.
    levels = [design.terms[owner].level or "" for owner in factor.basis.owner]
    names = design.names
    labels = [level if len(name) > _LONGEST_LABEL else "" for name, level in zip(names, levels, strict=True)]
    lines = [_Line(names[j], colour, coef[:, j], label=labels[j]) for j, colour in zip(shown, colours, strict=False)]
    heights, largest, ticks = sizes[:, shown].T, np.abs(sizes[:, shown]).max(), {"nticks": 5}
    if largest > 30:
        # Powers can grow to millions, of either sign. This scale is even near zero, and logarithmic far from it.
        step = int(np.ceil(np.log10(largest) / 2.9))
        marked = [0.0, *(sign * 10.0 ** (step * count) for count in (1, 2) for sign in (-1, 1))]
        scale: Json = {"tickvals": np.arcsinh(marked).tolist(), "ticktext": [_short(each) for each in marked]}
        heights, ticks = np.arcsinh(heights), scale
    up = axis("standardised", padded(min(heights.min(), 0), max(heights.max(), 0), 0.1), **ticks)
    return _chart(sweep, lines, list(heights), up) | {"ringed": None}


def _errors(sweep: Sweep) -> list[_Line]:
    match sweep:
        case ValidatedSweep():
            lines = [
                _Line(words.validation(sweep), _UNSEEN, sweep.unseen),
                _Line("training", _TRAINING, sweep.training),
            ]
            held_out = sweep.held_out
            return lines if held_out is None else [*lines, _Line("held out", _TRAINING, held_out, dotted=True)]
        case NoiseSweep(squared_bias=bias, noise=float(noise)) if bias is not None:
            return [
                _Line("their sum", _UNSEEN, bias + sweep.variance + noise),
                _Line("noise", POINTS, np.full(len(bias), noise), dotted=True),
                _Line("variance", _TRAINING, sweep.variance),
                _Line("bias²", TRUTH, bias),
            ]
        case NoiseSweep():
            return [_Line("variance", _TRAINING, sweep.variance)]
    return []


def _chart(sweep: Sweep, lines: Sequence[_Line], heights: Sequence[Array], up: Json) -> Json:
    title = "fits so far" if sweep.setting == "noise" else words.title(sweep.setting, sweep.analysis).lower()
    x, ticks = _across(sweep)
    values = [literal(words.value_at(sweep, place)) for place in range(len(x))]
    which, places = np.nonzero(np.isfinite(heights))
    hoverable = {
        "x": x[places].tolist(),
        "y": np.array(heights)[which, places].tolist(),
        "text": [
            f"{values[place]}<br>{literal(lines[line].name)}: {number(lines[line].values[place], 6)}"
            for line, place in zip(which.tolist(), places.tolist(), strict=True)
        ],
        "mode": "none",
        "hoveron": "points",
        "hovertemplate": "%{text}<extra></extra>",
    }
    width = x[-1] - x[0] or 1.0
    span = [float(x[0] - 0.03 * width), float(x[-1] + _ROOM_FOR_NAMES * width)]
    across = axis(title, span, tickvals=[*ticks], ticktext=[*ticks.values()], zeroline=False, tickangle=0)
    labels = short_names([line.label or line.name for line in lines[:MOST_NAMED]], _LONGEST_LABEL) + [""] * len(lines)
    return {
        "figure": {"data": [hoverable], "layout": {"xaxis": across, "yaxis": up}},
        "x": packed(x),
        "lines": [
            {"label": label, "colour": line.colour, "dotted": line.dotted, "y": packed(y)}
            for line, y, label in zip(lines, heights, labels, strict=False)
        ],
    }


def _across(sweep: Sweep) -> tuple[Array, dict[float, str]]:
    """Where each value stands on the axis, and the axis' labels by their places."""
    values = sweep.values
    if sweep.setting not in ("ridge", "lasso", "rows"):
        step = next(step for step in (1, 2, 5, 10, 20, 50, 100, 200, 500) if len(values) <= 8 * step)
        # The first value has a label too, unless that would crowd the next: “1 2” reads as twelve.
        first = values[0] if values[0] % step < step / 2 else None
        return values, {value: number(value) for value in values.tolist() if value == first or value % step == 0}
    x = np.log10(values[values > 0])
    low, high = x[0], x[-1]
    leading = (1, 2, 5) if high - low < 2 else (1,)
    marked = np.outer(10.0 ** np.arange(np.floor(low), high + 1), leading).ravel()
    marked = marked[(np.log10(marked) >= low + (0.1 * (high - low) if values[0] == 0 else 0)) & (marked <= values[-1])]
    marked = marked[:: int(np.ceil(len(marked) / 4))] if len(marked) > 1 else values[[0, -1]]
    ticks = {float(np.log10(value)): _short(value) for value in marked if value}
    if values[0] > 0:
        return x, ticks
    # Zero has no place on a logarithmic scale, so it stands a little to the left.
    zero = float(low - 0.04 * (high - low))
    return np.append(zero, x), {zero: "0"} | ticks


def _short(value: float) -> str:
    power = np.log10(abs(value) or 1)
    if abs(power) < 4 or abs(power - round(power)) > 1e-9:
        return number(value, 2)
    return f"{'−' if value < 0 else ''}10<sup>{number(round(power))}</sup>"
