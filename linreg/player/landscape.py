"""The loss landscape, drawn in the coordinates that descent runs in, with ticks in the data's units."""

import numpy as np

from linreg.aliases import Array
from linreg.charts.style import POINTS, Json, axis, literal, padded
from linreg.player.packing import packed
from linreg.player.playback import Playback
from linreg.wording.numbers import number, short_names

# Contours, as shares of the start's distance from the answer. The small ones trace a narrow valley.
_RINGS = (4.2, 3.3, 2.6, 2.1, 1.65, 1.3, 1.0, 0.75, 0.5, 0.3, 0.15, 0.06, 0.02)
_MOST_BARS = 10


def landscape(playback: Playback) -> Json:
    parameters = len(playback.coordinates.exact)
    return (_parabola if parameters == 1 else _contours if parameters == 2 else _coefficients)(playback)


def plane_axes(playback: Playback) -> tuple[Array, list[str]]:
    """What turns one or two coordinates of θ into the data's units, and the names of those."""
    analysis, coordinates = playback.analysis, playback.coordinates
    problem, names = analysis.problem, analysis.design.names
    if coordinates.orthonormal:
        return np.ones(2), ["θ₁", "θ₂"]
    units, titles = (
        list(coordinates.to_raw.diagonal()[: problem.width]),
        ["slope"] if len(names) == 1 else list(names),
    )
    if problem.intercept:
        units, titles = [*units, 1.0], [*titles, "height at mean" if coordinates.scale else "intercept"]
    return np.array(units), titles


def start_radius(playback: Playback) -> float:
    """√(2 × the start's loss above the least), or the target's spread if that is more."""
    excess = playback.coordinates.loss(playback.starts).max() - playback.analysis.problem.exact.loss
    return max(float(np.sqrt(2 * max(excess, 0))), playback.analysis.training.spread)


def ring(playback: Playback, radius: float, points: int) -> Array:
    """The ellipse of θ on which the loss is radius² / 2 above the least."""
    reach = playback.reach(np.eye(2)) / playback.analysis.training.spread
    # In units of its own reach the bowl is round enough to take apart accurately.
    _, steepness, directions = np.linalg.svd(
        playback.coordinates.A * reach / playback.analysis.problem.factor.total_weight**0.5
    )
    turn = np.linspace(0, 2 * np.pi, points)
    circle = np.column_stack([np.cos(turn), np.sin(turn)])
    return np.asarray(playback.coordinates.exact + (radius * circle / np.maximum(steepness, 0.02)) @ directions * reach)


def _window(playback: Playback) -> Array:
    exact, reach = playback.coordinates.exact, playback.reach(np.eye(len(playback.coordinates.exact)))
    corners = np.vstack([playback.in_view, exact - reach, exact + reach])
    return np.array([padded(column.min(), column.max(), 0.1) for column in corners.T])


def _contours(playback: Playback) -> Json:
    (units, titles), window = plane_axes(playback), _window(playback)
    least, radius = playback.analysis.problem.exact.loss, start_radius(playback)
    traces = []
    for share in _RINGS:
        x, y = (ring(playback, share * radius, 73) * units).T
        traces.append(
            {
                "x": x.tolist(),
                "y": y.tolist(),
                "mode": "lines",
                "fill": "toself",
                "fillcolor": "rgba(70,130,190,0.045)",
                "line": {"color": "rgba(110,140,175,0.55)", "width": 1},
                "hoveron": "points",
                "hovertemplate": f"loss {number(least + (share * radius) ** 2 / 2)}<extra></extra>",
            }
        )
    across, up = (
        axis(title, (span * unit).tolist(), showgrid=False, zeroline=False, nticks=6)
        for title, span, unit in zip(titles, window, units, strict=True)
    )
    # Where both axes can have the same scale, the path is seen to cross the contours at right angles.
    width, height = np.ptp(window, axis=1)
    if 1 / 5 < width / height < 5:
        up |= {"scaleanchor": "x", "scaleratio": float(units[0] / units[1])}
    return {
        "kind": "contours",
        "title": "Loss landscape",
        "figure": {"data": traces, "layout": {"xaxis": across, "yaxis": up}},
        "project": packed(np.diag(units)),
        "unproject": packed(np.diag(1 / units)),
    }


def _parabola(playback: Playback) -> Json:
    (units, titles), (span,) = plane_axes(playback), _window(playback)
    theta = np.linspace(span[0], span[1], 80)
    loss = playback.coordinates.loss(theta[:, None])
    curve = {"x": (theta * units).tolist(), "y": loss.tolist(), "mode": "lines", "line": {"color": POINTS}}
    layout = {"xaxis": axis(titles[0], (span * units).tolist()), "yaxis": axis("loss J", padded(0, loss.max()))}
    return {
        "kind": "parabola",
        "title": "Loss landscape",
        "figure": {"data": [{**curve, "hovertemplate": "loss %{y:.4~g}<extra></extra>"}], "layout": layout},
        "project": packed(units[None]),
        "unproject": packed([[1 / units[0], 0.0]]),
    }


def _coefficients(playback: Playback) -> Json:
    """Each coefficient times its column's deviation, so that they can share an axis."""
    problem, names = playback.analysis.problem, playback.analysis.design.names
    deviations = problem.coordinates(True).deviations
    sizes = problem.exact.coef * deviations
    shown = np.sort(np.argsort(-np.abs(sizes), kind="stable")[:_MOST_BARS])
    project = playback.coordinates.to_raw[shown] * deviations[shown, None]
    reached = playback.in_view @ project.T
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
