"""What the browser needs to let a line be moved by hand, and to tell its loss as it moves."""

import numpy as np

from linreg.analysis.equation import short_names
from linreg.charts.packing import packed
from linreg.charts.solids import round_step
from linreg.charts.style import Json, on_screen
from linreg.charts.track import Track


def hand(track: Track) -> Json:
    space, count = track.space, len(track.space.exact)
    return {
        "factor": packed(space.A),
        "target": packed(space.b),
        "fromData": packed(space.from_raw[:, :count]),
        "sliders": _sliders(track),
        "handles": _handles(track) if len(track.analysis.design.terms) == 1 else [],
    }


def _sliders(track: Track) -> list[Json]:
    to_data, names = track.space.to_raw[: len(track.space.exact)], track.analysis.design.names
    labels = [*(["Slope"] if len(names) == 1 else short_names(names, 20)), "Intercept"]
    sliders = []
    for label, exact, now, reach in zip(
        labels, to_data @ track.space.exact, to_data @ track.paths[0].theta[0], track.reach(to_data), strict=False
    ):
        # About zero where that leaves the slider fine enough: its middle should not give the answer away.
        size = round_step(reach)
        if abs(exact) < 8 * reach:
            middle, size = 0.0, size * np.ceil(abs(exact) / size + 1.5)
        else:
            middle, size = size * np.floor(exact / size), 3 * size
        sliders.append({"label": label, "range": [float(min(middle - size, now)), float(max(middle + size, now))]})
    return sliders


def _handles(track: Track) -> list[Json]:
    """Each handle moves θ so that the line rises by one there, and stays put at the other."""
    analysis, space = track.analysis, track.space
    ends = np.array(analysis.posed.extremes)
    if len(space.exact) == 1:
        ends = ends[[np.abs(ends).argmax()]]
    standard = analysis.problem.coordinates(True)
    moves = np.linalg.pinv(standard.design(ends)).T
    if not space.scale:
        moves = space.from_data(*standard.to_data(moves))
    scale = on_screen(analysis.design.terms[0])
    return [
        {"x": float(x[0] * scale), "design": row.tolist(), "move": move.tolist()}
        for x, row, move in zip(ends, space.design(ends), moves, strict=True)
    ]
