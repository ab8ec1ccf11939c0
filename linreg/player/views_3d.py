"""The two views in three dimensions: the bowl of the loss, and a plane through the points."""

import numpy as np

from linreg.charts.style import Json, padded, shortened, widened
from linreg.charts.thinning import thinned
from linreg.player.contours import rings
from linreg.player.landscape import plane_axes, start_radius
from linreg.player.packing import packed
from linreg.player.playback import Playback
from linreg.wording.numbers import number

_SPOKES = 25
_ACROSS = 7


def bowl(playback: Playback) -> Json | None:
    if len(playback.coordinates.exact) != 2:
        return None
    units, titles = plane_axes(playback)
    theta = np.vstack([*rings(playback, np.linspace(0, 1.08 * start_radius(playback), 9), _SPOKES)])
    mesh = np.column_stack([theta * units, playback.coordinates.loss(theta)])
    spans = [padded(column.min(), column.max(), 0.0) for column in mesh.T]
    axes = [_axis(title, span) for title, span in zip([*titles, "loss J"], spans, strict=True)]
    return {"axes": axes, "mesh": packed(mesh), "across": _SPOKES, "design": None, "points": None}


def plane(playback: Playback) -> Json | None:
    design = playback.analysis.design
    if len(design.terms) != 2 or playback.analysis.curves:
        return None
    spans = [padded(low, high, 0.0) for low, high in zip(*playback.analysis.training.extremes, strict=True)]
    across, deep = (np.linspace(low, high, _ACROSS) for low, high in spans)
    floor = np.array([(x, y) for y in deep for x in across])
    surface, drawn = playback.coordinates.design(floor), thinned(1_000, design.y)
    spans.append(widened(design.y[drawn], surface @ playback.starts.T))
    titles = [*(term.name for term in design.terms), design.target]
    return {
        "axes": [_axis(title, span) for title, span in zip(titles, spans, strict=True)],
        "mesh": packed(floor),
        "across": _ACROSS,
        "design": packed(surface),
        "points": packed(np.column_stack([design.X[drawn], design.y[drawn]])),
    }


def round_step(size: float) -> float:
    """The least of 1, 2, 5, 10, 20, ... (or a tenth of those, and so on) that is `size` or more."""
    decade = 10 ** np.floor(np.log10(size))
    return float(next(step for step in decade * np.array([1, 2, 5, 10, 20]) if step >= size))


def _axis(title: str, span: list[float]) -> Json:
    step = round_step((span[1] - span[0]) / 4.5)
    ticks = step * np.arange(np.ceil(span[0] / step), np.floor(span[1] / step) + 1)
    return {"label": shortened(title, 24), "range": span, "ticks": [(t, number(t, 8)) for t in ticks.tolist()]}
