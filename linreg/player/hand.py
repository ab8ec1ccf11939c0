"""What the browser needs to let a line be moved by hand, and to tell its loss as it moves."""

import numpy as np

from linreg.charts.style import Json, on_screen
from linreg.player.packing import packed
from linreg.player.playback import Playback
from linreg.player.views_3d import round_step
from linreg.wording.numbers import short_names


def hand(playback: Playback) -> Json:
    coordinates, count = playback.coordinates, len(playback.coordinates.exact)
    return {
        "factor": packed(coordinates.A),
        "target": packed(coordinates.b),
        "lasso": [] if coordinates.lasso is None else coordinates.lasso.tolist(),
        "fromData": packed(coordinates.from_raw[:, :count]),
        "sliders": _sliders(playback),
        "handles": _handles(playback) if len(playback.analysis.design.terms) == 1 else [],
    }


def _sliders(playback: Playback) -> list[Json]:
    to_data, names = playback.coordinates.to_raw[: len(playback.coordinates.exact)], playback.analysis.design.names
    labels = [*(["Slope"] if len(names) == 1 else short_names(names, 20)), "Intercept"]
    sliders = []
    for label, exact, now, reach in zip(
        labels,
        to_data @ playback.coordinates.exact,
        to_data @ playback.paths[0].theta[0],
        playback.reach(to_data),
        strict=False,
    ):
        # About zero where that leaves the slider fine enough: its middle should not give the answer away.
        size = round_step(reach)
        if abs(exact) < 8 * reach:
            middle, size = 0.0, size * np.ceil(abs(exact) / size + 1.5)
        else:
            middle, size = size * np.floor(exact / size), 3 * size
        sliders.append({"label": label, "range": [float(min(middle - size, now)), float(max(middle + size, now))]})
    return sliders


def _handles(playback: Playback) -> list[Json]:
    """Each handle moves θ so that the line rises by one there, and stays put at the other."""
    analysis, coordinates = playback.analysis, playback.coordinates
    ends = np.array(analysis.training.extremes)
    if len(coordinates.exact) == 1:
        ends = ends[[np.abs(ends).argmax()]]
    standard = analysis.problem.coordinates(True)
    moves = np.linalg.pinv(standard.design(ends)).T
    if coordinates is not standard:
        moves = coordinates.from_data(*standard.to_data(moves))
    scale = on_screen(analysis.design.terms[0])
    return [
        {"x": float(x[0] * scale), "design": row.tolist(), "move": move.tolist()}
        for x, row, move in zip(ends, coordinates.design(ends), moves, strict=True)
    ]
