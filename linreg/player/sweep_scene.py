"""Everything that the player needs to play a sweep, whose frames are the values of a setting."""

from dataclasses import dataclass, replace
from functools import cached_property
from uuid import uuid4

import numpy as np

from linreg.aliases import Array
from linreg.analysis.sweeps import RateSweep, Sweep
from linreg.charts import style
from linreg.charts.style import Json
from linreg.charts.thinning import thinning_caption
from linreg.player.fit_panel import fit_panel, rows_of
from linreg.player.landscape import landscape
from linreg.player.loss_panel import loss_panel
from linreg.player.packing import packed
from linreg.player.playback import Path, Playback, playback_of
from linreg.player.sweep_charts import MOST_NAMED, error_chart, path_chart
from linreg.recipe import Recipe
from linreg.solvers.numerics.arrays import blocks
from linreg.wording import sweeps as words
from linreg.wording.equation import in_short

_SECONDS = 8.0
_REFERENCES = {"rate": "best fit", "rows": "all rows", "noise": "mean fit"}  # what the dashed line is, if not the best
_MOST_RESIDUALS = 150  # where the rows change


@dataclass(frozen=True, eq=False)
class _SweepPlayback(Playback):
    """The axes are made to suit one of the fits, since the widest model's own may be wild."""

    reference: Array  # its θ

    @cached_property
    def fitted(self) -> Array:
        X = self.analysis.design.X
        some = blocks(len(X), len(self.reference))
        return np.concatenate([self.coordinates.design(X[rows]) @ self.reference for rows in some])

    @cached_property
    def starts(self) -> Array:
        return np.array([self.reference, self.paths[0].theta[0]])


def sweep_scene(sweep: Sweep, recipe: Recipe) -> Json:
    """The recipe tells which value is in use."""
    analysis, count = sweep.analysis, len(sweep.values)
    # Where the values are 1, 2, 3, the slider's are too.
    steps = np.arange(count, dtype=float) + (sweep.setting in ("degree", "noise"))
    path = Path(1, steps, sweep.theta, np.zeros(count), None, diverged=False)
    playback = _SweepPlayback(analysis, sweep.coordinates, (path,), False, _reference(sweep))
    fit = fit_panel(playback) | {"editable": False}
    if rows := sweep.rows:
        fit |= {
            "points": rows_of(analysis, sweep.coordinates, rows.places),
            "residuals": _MOST_RESIDUALS,
            "caption": thinning_caption(len(rows.places), analysis.problem.row_count),
        }
    scene: Json = {
        "id": uuid4().hex,
        "lineage": sweep.setting,
        "mode": "sweep",
        "clock": words.title(sweep.setting, analysis),
        "pace": [steps[0].item(), steps[-1].item()],
        "seconds": min(_SECONDS, 0.7 * count),
        "colours": {"points": style.POINTS, "exact": style.EXACT, "truth": style.TRUTH},
        "runs": [_run(path, "end of the run" if sweep.setting == "rate" else "this fit")],
        "exact": playback.reference.tolist(),
        "help": words.help_on(sweep),
        "fit": fit,
        "bowl": None,
        "plane": None,
        "hand": None,
        "snapshots": [],
        "marks": [],
        "caption": words.caption(sweep),
        "verdict": {"text": words.finding(sweep), "status": "found", "remedies": []},
        "sweep": {
            "frames": [_frame(sweep, place, recipe) for place in range(count)],
            "best": sweep.best,
            "limit": None,
            "reference": _REFERENCES.get(sweep.setting, "best"),
            "glides": sweep.rows is None and sweep.setting != "rate",
            "heights": packed(rows.y) if rows else None,
            "fan": sweep.setting == "noise",
            "charts": None,
            "runs": None,
        },
    }
    if isinstance(sweep, RateSweep):
        return _with_runs(scene, sweep)
    scene["sweep"]["charts"] = [error_chart(sweep), path_chart(sweep)]
    width = analysis.problem.width
    named = f" ({MOST_NAMED} of {width:,} named)" if width > MOST_NAMED else ""
    return scene | {"map": {"kind": "coefficients", "title": f"Coefficients{named}", "unproject": None}}


def _reference(sweep: Sweep) -> Array:
    """θ of the dashed line: see `_REFERENCES`."""
    if isinstance(sweep, RateSweep):
        return sweep.coordinates.exact
    if sweep.setting == "noise":
        return np.asarray(sweep.theta.mean(axis=0))
    return np.asarray(sweep.theta[-1 if sweep.best is None else sweep.best])


def _frame(sweep: Sweep, place: int, recipe: Recipe) -> Json:
    changes = sweep.changes[place] if sweep.changes else None
    return {
        "value": words.value_at(sweep, place),
        "equation": in_short(sweep.analysis, sweep.fits.coef[place], sweep.fits.intercept[place]),
        "figures": words.figures_at(sweep, place),
        "change": words.change_at(sweep, place),
        "changes": changes,
        "inUse": changes is not None and recipe.change(**changes) == recipe,
    }


def _run(path: Path, label: str = "") -> Json:
    return {
        "label": label,
        "colour": style.RUNS[0],
        "stride": 1,
        "diverged": path.diverged,
        "steps": packed(path.steps),
        "theta": packed(path.theta),
        "loss": packed(path.loss),
        "mse": None,
        "held": None if path.held is None else packed(path.held),
    }


def _with_runs(scene: Json, sweep: RateSweep) -> Json:
    """Each frame is a whole run, on the Fit page's loss curve and landscape."""
    playback = playback_of(sweep.outcomes)
    # Those that fly off leave the picture, rather than shrink it for the others.
    staying = replace(playback, paths=tuple(path for path in playback.paths if not path.diverged) or playback.paths)
    ground, paths = landscape(staying) | {"unproject": None}, playback.paths
    if ground["kind"] == "coefficients":  # which shows only where a run ended
        paths = tuple(replace(path, theta=path.theta[:0]) for path in paths)
    limit = None if sweep.limit is None else float(np.interp(sweep.limit, sweep.values, range(len(sweep.values))))
    return scene | {
        "least": sweep.analysis.problem.exact.loss,
        "loss": loss_panel(staying, "step"),
        "map": ground,
        "sweep": scene["sweep"] | {"runs": [*map(_run, paths)], "limit": limit},
    }
