"""The loss landscape, drawn in the coordinates that descent runs in, with ticks in the data's units."""

import numpy as np

from linreg.aliases import Array
from linreg.charts.style import EXACT, POINTS, Json, axis, literal, padded
from linreg.notes import rounded
from linreg.player import contours
from linreg.player.packing import packed
from linreg.player.playback import Playback
from linreg.wording.numbers import number, short_names

# Contours, as shares of the start's distance from the answer. The small ones trace a narrow valley.
_RINGS = (4.2, 3.3, 2.6, 2.1, 1.65, 1.3, 1.0, 0.75, 0.5, 0.3, 0.15, 0.06, 0.02)
_PENALTY = {"fillcolor": "rgba(15,157,118,0.14)", "line": {"color": EXACT, "width": 1.5}}
_NARROWEST = 10  # a valley is drawn to scale up to this shape. Beyond it there would be nothing but a line
_MOST_BARS = 10


def landscape(playback: Playback) -> Json:
    parameters = len(playback.coordinates.exact)
    if parameters == 1:
        return _parabola(playback)
    return _contours(playback) if playback.analysis.problem.width <= 2 else _coefficients(playback)


def plane_axes(playback: Playback) -> tuple[Array, list[str]]:
    """What turns the first one or two coordinates of θ into the data's units, and the names of those."""
    analysis, coordinates = playback.analysis, playback.coordinates
    problem, names = analysis.problem, analysis.design.names
    if coordinates.orthonormal:
        return np.ones(2), ["θ₁", "θ₂"]
    units, titles = (
        list(coordinates.to_raw.diagonal()[: problem.width]),
        ["slope"] if len(names) == 1 else [f"coef. of {name}" for name in short_names(names, 20)],
    )
    if problem.intercept and problem.width == 1:
        units, titles = [*units, 1.0], [*titles, "height at mean" if coordinates.scale else "intercept"]
    return np.array(units), titles


def start_radius(playback: Playback) -> float:
    """√(2 × the start's loss above the least), or the target's spread if that is more."""
    excess = playback.coordinates.loss(playback.starts).max() - playback.analysis.problem.exact.loss
    return max(float(np.sqrt(2 * max(excess, 0))), playback.analysis.training.spread)


def _window(playback: Playback, *more: Array) -> Array:
    """The range of each of the first one or two coordinates, with room for `more` points."""
    count = min(len(playback.coordinates.exact), 2)
    exact, reach = playback.coordinates.exact[:count], playback.reach(np.eye(count, len(playback.coordinates.exact)))
    if playback.analysis.problem.width == 2:
        reach = reach / 2
    corners = np.vstack([playback.in_view[:, :count], exact - reach, exact + reach, *more])
    return np.array([padded(column.min(), column.max(), 0.1) for column in corners.T])


def _contours(playback: Playback) -> Json:
    problem, coordinates = playback.analysis.problem, playback.coordinates
    (units, titles), two = plane_axes(playback), problem.width == 2
    title, traces, window = (_error_and_penalty if two and problem.penalty else _loss)(playback, units)
    # Two coefficients cross at the zero line, and the lasso folds the loss where a coefficient is zero.
    zero_lines = (two or bool(problem.penalty.lasso), two)
    across, up = (
        axis(name, (span * unit).tolist(), showgrid=False, zeroline=zero_line, nticks=6)
        for name, span, unit, zero_line in zip(titles, window, units, zero_lines, strict=True)
    )
    # Where both axes can have the same scale, the path is seen to cross the contours at right angles.
    width, height = np.ptp(window, axis=1)
    shape = float(np.clip(width / height, 1 / _NARROWEST, _NARROWEST))
    if two or 1 / 5 < width / height < 5:
        stretch = width / height / shape
        up |= {"scaleanchor": "x", "scaleratio": float(stretch * units[0] / units[1])}
        if (times := max(stretch, 1 / stretch)) > 1.5:
            title += f", widened {number(rounded(times, 2))}×"
    return {
        "kind": "contours",
        "title": title,
        "figure": {"data": traces, "layout": {"xaxis": across, "yaxis": up}},
        "project": packed(np.eye(2, len(coordinates.exact)) * units[:, None]),
        "unproject": packed(contours.plane(coordinates) / np.append(units, 1)),
    }


def _loss(playback: Playback, units: Array) -> tuple[str, list[Json], Array]:
    least, radii = playback.analysis.problem.exact.loss, start_radius(playback) * np.array(_RINGS)
    points = 73 if playback.coordinates.lasso is None else 241  # enough to find the corners
    traces = [
        _outline(ring * units, f"loss {number(least + radius**2 / 2)}")
        for ring, radius in zip(contours.rings(playback, radii, points), radii, strict=True)
    ]
    return "Loss landscape", traces, _window(playback)


def _error_and_penalty(playback: Playback, units: Array) -> tuple[str, list[Json], Array]:
    """The answer is where a contour of the error just touches the penalty's outline."""
    coordinates, penalty = playback.coordinates, playback.analysis.problem.penalty
    bowl, outline = contours.Bowl(coordinates, with_ridge=False), contours.penalty_outline(coordinates)
    least = float(coordinates.mse(contours.on_plane(coordinates, bowl.bottom)))

    def contour(radius: float, **style: object) -> Json:
        return _outline((bowl.bottom + bowl.ellipse(radius, 145)) * units, f"MSE {number(least + radius**2)}", **style)

    radius = float(np.hypot(start_radius(playback), bowl.exact_radius))
    (x, y), marker = bowl.bottom * units, {"color": POINTS, "size": 7}
    traces = [
        *(contour(share * radius) for share in _RINGS),
        contour(bowl.exact_radius, fill="none", line={"color": POINTS, "width": 2}),
        _outline(outline * units, "the same penalty as the exact answer", **_PENALTY),
        {"x": [x], "y": [y], "mode": "markers", "marker": marker, "hovertemplate": "no penalty<extra></extra>"},
    ]
    window = _window(playback, outline)
    # Along a nearly level valley, the fit with no penalty can be so far off that all else would be a dot.
    if (np.abs(bowl.bottom - window.mean(axis=1)) < 2 * np.ptp(window, axis=1)).all():
        window = _window(playback, outline, bowl.bottom)
    name = "Ridge's circle" if not penalty.lasso else "Rounded diamond" if penalty.ridge else "The lasso's diamond"
    return f"{name} and the error", traces, window


def _outline(points: Array, label: str, **style: object) -> Json:
    return {
        "x": points[:, 0].tolist(),
        "y": points[:, 1].tolist(),
        "mode": "lines",
        "fill": "toself",
        "fillcolor": "rgba(70,130,190,0.045)",
        "line": {"color": "rgba(110,140,175,0.55)", "width": 1},
        "hoveron": "points",
        "hovertemplate": f"{label}<extra></extra>",
        **style,
    }


def _parabola(playback: Playback) -> Json:
    (units, titles), (span,) = plane_axes(playback), _window(playback)
    theta = np.union1d(np.linspace(span[0], span[1], 80), np.clip(0, span[0], span[1]))  # the lasso's corner too
    loss = playback.coordinates.loss(theta[:, None])
    curve = {"x": (theta * units).tolist(), "y": loss.tolist(), "mode": "lines", "line": {"color": POINTS}}
    layout = {"xaxis": axis(titles[0], (span * units).tolist()), "yaxis": axis("loss J", padded(0, loss.max()))}
    return {
        "kind": "parabola",
        "title": "Loss landscape",
        "figure": {"data": [{**curve, "hovertemplate": "loss %{y:.4~g}<extra></extra>"}], "layout": layout},
        "project": packed(units[None]),
        "unproject": packed([[1 / units[0], 0.0, 0.0]]),
    }


def _coefficients(playback: Playback) -> Json:
    """Each coefficient times its column's deviation, so that they can share an axis."""
    problem, names = playback.analysis.problem, playback.analysis.design.names
    deviations = problem.coordinates(True).deviations
    sizes = problem.exact.coef * deviations
    shown = np.sort(np.argsort(-np.abs(sizes), kind="stable")[:_MOST_BARS])
    project = playback.coordinates.to_raw[shown] * deviations[shown, None]
    reached = playback.in_view @ project.T
    along = np.vstack([path.theta for path in playback.paths]) @ project.T
    if playback.coordinates.one_by_one and 0 < 100 * np.abs(along).max() < np.abs(sizes).max():
        reached = along  # a high degree's exact coefficients would dwarf all that the run does
    lanes = list(range(len(shown)))
    hoverable = {
        "x": sizes[shown].tolist(),
        "y": lanes,
        "text": [f"{literal(names[j])}<br>exact coefficient {number(problem.exact.coef[j], 6)}" for j in shown],
        "mode": "none",
        "hoveron": "points",
        "hovertemplate": "%{text}<extra></extra>",
    }
    ticks = {
        "tickvals": lanes,
        "ticktext": [*map(literal, short_names([names[j] for j in shown], 20))],
        "ticklabelstandoff": 6,  # a bar that leaves the chart is drawn that far past its edge
        "tickfont": {"size": 11},
    }
    layout = {
        "xaxis": axis("coefficient × deviation", padded(min(reached.min(), 0), max(reached.max(), 0))),
        "yaxis": axis("", [len(shown) - 0.5, -0.5], showgrid=False, zeroline=False, **ticks),
    }
    return {
        "kind": "coefficients",
        "title": "Coefficients" + (f" (largest {len(shown)} of {len(names):,})" if len(shown) < len(names) else ""),
        "figure": {"data": [hoverable], "layout": layout},
        "project": packed(project),
        "unproject": None,
    }
