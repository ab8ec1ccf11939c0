"""Everything that the player needs to play a run or a race. `web/types.d.ts` describes the same shape."""

from collections.abc import Sequence
from dataclasses import asdict

import numpy as np

from linreg.aliases import Array
from linreg.analysis import Analysis, Outcome
from linreg.charts import style
from linreg.charts.style import Json
from linreg.limits import COEFFICIENTS_BY_HAND
from linreg.notes import Note, rounded
from linreg.player import views_3d
from linreg.player.fit_panel import fit_panel, rows_of
from linreg.player.hand import hand
from linreg.player.landscape import landscape
from linreg.player.loss_panel import loss_panel
from linreg.player.packing import packed
from linreg.player.playback import Playback, playback_of
from linreg.solvers import Step
from linreg.solvers.lasso import shrink
from linreg.wording import equation, glossary, methods, races, steps
from linreg.wording.numbers import short_names
from linreg.wording.verdicts import plain_verdict, verdict

SECONDS = 10.0


def run_scene(outcome: Outcome, snapshots: Sequence[int] = ()) -> Json:
    chosen, note = _snapshots(outcome.run.steps if outcome.run else 0, snapshots), plain_verdict(outcome)
    marks = []
    if note and note.kind == "overfitted" and (held := outcome.held_out):
        marks = [{"run": 0, "step": held.best_step, "curve": "held", "label": "least held-out loss"}]
    playback = playback_of([outcome], keep=[*chosen, outcome.held_out.best_step] if outcome.held_out else chosen)
    return _scene(playback, ["your line" if playback.by_hand else "descent so far"], "step") | {
        "id": outcome.id,
        "mode": "run" if outcome.method.is_descent else outcome.method.method,
        "hand": hand(playback) if playback.by_hand else None,
        "snapshots": chosen,
        "marks": marks,
        "caption": methods.described(outcome),
        # A run that stopped by itself is the exact answer only to the digits that it was stopped at.
        "endDigits": 5 if outcome.status == "converged" and outcome.method.steps is None else 7,
        "quality": _quality(outcome.analysis),
        "verdict": note and _verdict(note),
    }


def race_scene(outcomes: Sequence[Outcome], clock: str) -> Json:
    by_rows = clock == "rows"
    finishes = [each.run.verdict.finish if each.run else None for each in outcomes]
    playback = playback_of(outcomes, by_rows, keep=[step for step in finishes if step is not None])
    return _scene(playback, races.labels(outcomes), "rows processed" if by_rows else "step") | {
        "id": "-".join([clock, *(outcome.id for outcome in outcomes)]),
        "mode": "race",
        "hand": None,
        "snapshots": [],
        "marks": [
            {"run": place, "step": step, "curve": "loss", "label": ""}
            for place, step in enumerate(finishes)
            if step is not None
        ],
        "caption": f"{races.FINISH_LINE} A ring on its loss curve marks that step.",
        "verdict": _verdict(races.winner(outcomes, by_rows)),
    }


def _quality(analysis: Analysis) -> Json | None:
    """What R² is worked out from, and r where it means something."""
    problem = analysis.training.problem
    if not (variance := float(problem.factor.y_deviation) ** 2):
        return None
    r = np.sign(problem.exact.coef[0]) * max(problem.exact.r_squared, 0) ** 0.5 if problem.width == 1 else np.nan
    return {"variance": variance, "r": float(r) if problem.intercept and np.isfinite(r) else None}


def _verdict(note: Note) -> Json:
    return {"text": note.text, "status": note.kind, "remedies": [*map(asdict, note.remedies)]}


def explanation(outcome: Outcome, step: int) -> Json | None:
    """A step in words, with its rows to light up and the way downhill.

    The last step brings the verdict's remedies. Trying them takes further runs, which the scene should not wait for.
    """
    run, analysis = outcome.run, outcome.analysis
    if run is None or not 0 <= step <= run.steps:
        return None
    taken, rows = run.explain(step), None
    if taken.rows is not None:
        used = np.searchsorted(analysis.design.rows, analysis.training.rows[taken.rows[:200]])
        rows = rows_of(analysis, run.coordinates, used)
    with np.errstate(all="ignore"):
        # Only its direction is drawn.
        length = 0.01 * np.abs(taken.theta - run.coordinates.exact).max()
        grad = _whole_gradient(taken, run.coordinates.lasso)
        downhill = np.nan_to_num(-grad / np.abs(grad).max() * length)
        fall = float(np.nan_to_num(downhill @ grad))
        lines = steps.explained(analysis, run, taken)
    way = {"downhill": downhill.tolist(), "fall": fall}
    note = verdict(outcome) if step == run.steps else None
    return {"scene": outcome.id, "step": step, "lines": lines, "rows": rows, "verdict": note and _verdict(note), **way}


def _whole_gradient(step: Step, lasso: Array | None) -> Array:
    """With the lasso's share. At zero, that holds a coordinate back as far as it can."""
    if lasso is None:
        return step.gradient
    return np.where(step.theta == 0, shrink(step.gradient, lasso), step.gradient + lasso * np.sign(step.theta))


def _scene(playback: Playback, names: Sequence[str], clock: str) -> Json:
    analysis, coordinates = playback.analysis, playback.coordinates
    by_closed_form = (
        playback.end == 0 and not playback.by_hand and np.array_equal(playback.starts[0], coordinates.exact)
    )
    runs = [
        {
            "label": label,
            "colour": style.EXACT if by_closed_form else colour,
            "stride": path.stride,
            "diverged": path.diverged,
            "steps": packed(path.steps),
            "theta": packed(path.theta),
            "loss": packed(path.loss),
            "mse": packed(coordinates.mse(path.theta)) if analysis.problem.penalty else None,
            "held": None if path.held is None else packed(path.held),
        }
        for label, colour, path in zip(names, style.RUNS, playback.paths, strict=False)
    ]
    return {
        # Runs of one lineage have losses that can be compared, so the last one's curve stays on.
        "lineage": f"{analysis.design.target} {analysis.training.spread}",
        "rows": analysis.problem.row_count,
        "clock": clock,
        "pace": _pace(playback),
        "seconds": min(SECONDS, 1.5 * max(float(path.steps[-1]) for path in playback.paths)),
        "colours": {"points": style.POINTS, "exact": style.EXACT, "truth": style.TRUTH},
        "runs": runs,
        "exact": coordinates.exact.tolist(),
        "help": glossary.PLAYER,
        "least": analysis.problem.exact.loss,
        "equation": _equation(playback),
        "fit": fit_panel(playback),
        "loss": loss_panel(playback, clock),
        "map": landscape(playback),
        "bowl": views_3d.bowl(playback),
        "plane": views_3d.plane(playback),
        "sweep": None,
    }


def _equation(playback: Playback) -> Json:
    analysis, problem = playback.analysis, playback.analysis.problem
    count = min(problem.width, COEFFICIENTS_BY_HAND)
    longest = 50 if count < 3 else 24
    shown, digits = [*range(count), *([-1] if problem.intercept else [])], equation.digits_of(analysis)
    return {
        "target": short_names([analysis.design.target], longest)[0],
        "names": equation.names_of(analysis, longest)[:count],
        "digits": [digits[j] for j in shown],
        "more": problem.width - count,
        "intercept": problem.intercept,
        "toData": packed(playback.coordinates.to_raw[shown]),
    }


def _pace(playback: Playback) -> list[float]:
    """The clock at even moments of the playing time: mostly logarithmic, since most happens early."""
    end, unit = playback.end, 3 * min(path.stride for path in playback.paths)
    clock = np.expm1(np.linspace(0, np.log1p(end / unit), 400)) * unit
    time = 0.85 * np.linspace(0, 1, 400) + 0.15 * clock / max(end, 1)
    return [*np.interp(np.linspace(0, 1, 100, endpoint=False), time, clock).tolist(), end]


def _snapshots(last: int, asked: Sequence[int]) -> list[int]:
    if len(asked) == 6 and max(asked) <= last:
        return list(asked)
    # Evenly spaced on a logarithmic scale, rounded, and all different if the run is long enough.
    chosen = [int(rounded(step, 1 if step < 100 else 2)) for step in np.geomspace(1, last or 1, 5)]
    return [0, *(min(max(step, place), last) for place, step in enumerate(chosen[:-1], start=1)), last]
