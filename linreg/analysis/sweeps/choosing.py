"""Which settings suit the data, the sweep of one of them, and the recipe with its best value."""

from typing import get_args

from linreg.aliases import Progress
from linreg.analysis.outcome import Analysis
from linreg.analysis.pipeline import Pipeline
from linreg.analysis.sweeps import degree, features, noise, penalties, rates, rows
from linreg.analysis.sweeps.sweep import Sweep, ValidatedSweep
from linreg.lots import FOLDS
from linreg.notes import Refusal, counted, listed
from linreg.recipe import Recipe, Tunable
from linreg.stats.folds import FEWEST_ROWS

TUNABLE = ("degree", "ridge", "lasso", "features")  # those that have a best value on unseen rows
_ONE_FEATURE = "There is only one feature to choose from."


def obstacles(pipeline: Pipeline, recipe: Recipe) -> dict[Tunable, str]:
    """For each setting that does not suit the data, a sentence that says why."""
    found = {setting: _obstacle(pipeline, recipe, setting) for setting in get_args(Tunable)}
    return {setting: text for setting, text in found.items() if text}


def _obstacle(pipeline: Pipeline, recipe: Recipe, setting: Tunable) -> str:
    analysis = pipeline.analyse(recipe)
    count = analysis.problem.row_count
    work, fewest = {
        "rate": ("", 0),
        "degree": ("Comparing degrees", FEWEST_ROWS),
        "ridge": ("Choosing ridge's λ", FEWEST_ROWS),
        "lasso": ("Choosing the lasso's λ", FEWEST_ROWS),
        "features": ("Choosing features", 5),
        "rows": ("A learning curve of this model", max(FOLDS, rows.fewest_rows(analysis.problem) + 3)),
        "noise": ("Resampling", 0 if analysis.generated else 5),
    }[setting]
    if count < fewest:
        return f"{work} needs at least {fewest:,} rows, and the fit has {count:,}."
    if setting == "features" and len(features.candidates(pipeline, recipe)) < 2:
        return _ONE_FEATURE
    if setting == "degree":
        swept = degree.swept_columns(analysis)
        if not swept.any():
            return "There is no degree to choose: every feature is text, or has only two values."
        if degree.highest_degree(analysis, swept) < 2:
            return f"The fit has {counted(count, 'row')}, which is too few to judge this model at degree 2."
    return ""


def chosen_setting(recipe: Recipe, analysis: Analysis, unsuited: dict[Tunable, str]) -> Tunable:
    """The recipe's if it suits the data. Otherwise the degree where there is a curve to see, and else the features."""
    usual: tuple[Tunable, ...] = ("degree" if analysis.curves else "features", "ridge", "rate")
    return next(setting for setting in (recipe.view.tune, *usual) if setting and setting not in unsuited)


def sweep_of(pipeline: Pipeline, recipe: Recipe, setting: Tunable, progress: Progress = lambda *_: None) -> Sweep:
    if obstacle := _obstacle(pipeline, recipe, setting):
        raise Refusal(obstacle)
    analysis = pipeline.analyse(recipe)
    match setting:
        case "rate":
            return rates.rate_sweep(analysis, recipe.method, progress)
        case "degree":
            return degree.degree_sweep(analysis, progress)
        case "ridge":
            return penalties.ridge_sweep(analysis, progress)
        case "lasso":
            return penalties.lasso_sweep(analysis, progress)
        case "features":
            if (names := features.candidates(pipeline, recipe)) != analysis.model.features:
                analysis = pipeline.aside().analyse(recipe.change(features=names))
            return features.feature_sweep(analysis, progress)
        case "rows":
            return rows.row_sweep(analysis, progress)
        case "noise" if analysis.generated:
            return noise.new_noise(analysis, analysis.generated, progress)
        case "noise":
            return noise.resampled(analysis, progress)


def tuned(pipeline: Pipeline, recipe: Recipe, setting: Tunable) -> tuple[Recipe, ValidatedSweep]:
    """The recipe with the value that has the least error on unseen rows. Features are chosen among its own."""
    if setting not in TUNABLE:
        raise Refusal(f"The settings that can be tuned are {listed(TUNABLE)}.")
    if setting == "features" and len(pipeline.model(recipe).features or ()) < 2:
        raise Refusal(_ONE_FEATURE)
    sweep = sweep_of(pipeline, recipe, setting)
    if not isinstance(sweep, ValidatedSweep) or sweep.best is None:
        raise Refusal("There are too few rows to judge any value by leaving one out.")
    return recipe.change(**sweep.changes[sweep.best] or {}), sweep
