"""The number of features, from none. Each fold chooses its own, so that the choosing is judged too."""

from contextlib import suppress

import numpy as np

from linreg.aliases import Array, Progress
from linreg.analysis.finding_remedies import without_columns
from linreg.analysis.outcome import Analysis
from linreg.analysis.pipeline import Pipeline
from linreg.analysis.sweeps.fits import coefficients_of, through_means
from linreg.analysis.sweeps.sweep import (
    ValidatedSweep,
    check_work,
    cross_validate,
    folds_are_rows,
    place_of_least,
    solves_in,
)
from linreg.lots import FOLDS
from linreg.notes import Changes, Refusal, Remedy, counted
from linreg.recipe import Recipe
from linreg.solvers import Problem
from linreg.solvers.numerics.exact import exact_fit
from linreg.stats.forward import degree_with, forward_order, forward_path
from linreg.stats.submodels import submodel


def candidates(pipeline: Pipeline, recipe: Recipe) -> tuple[str, ...]:
    """Those that the model's features were chosen from, or else its features. With only one, every usable column."""
    features = pipeline.model(recipe).features or ()
    if recipe.model.chosen_from or len(features) > 1:
        return tuple(dict.fromkeys([*recipe.model.chosen_from, *features]))
    with suppress(Refusal):
        usable = pipeline.with_all_columns(recipe.change(features=features))[0].model.features or ()
        return tuple(name for name in pipeline.table(recipe).names if name in (*usable, *features))
    return features


def feature_sweep(analysis: Analysis, progress: Progress) -> ValidatedSweep:
    """The analysis has every candidate as a feature, so all the fits are to the same rows."""
    problem, features = analysis.problem, analysis.model.features or ()
    if not problem.intercept and sum(column.kind == "text" for column in analysis.design.inputs) > 1:
        raise Refusal("Choosing among text columns needs an intercept.", Remedy("Add one", {"intercept": True}))
    one_by_one = bool(problem.penalty) or not problem.factor.full_rank
    steps = min(len(features), problem.row_count)
    solves = 3 * FOLDS + steps * (FOLDS * solves_in(problem) if one_by_one else 1) // 2
    check_work(problem.row_count, problem.width, 1, solves)
    needs = np.array([[name in term.columns for name in features] for term in analysis.design.terms])  # by term
    none = np.zeros((1, problem.width))

    def path(fold: Problem) -> Array:
        return np.vstack([none, forward_path(fold, needs, forward_order(fold.factor, needs))])

    unseen = cross_validate(analysis, problem, path, progress)
    order = forward_order(problem.factor, needs)[: len(unseen) - 1]
    if not order:
        raise Refusal(f"{counted(problem.row_count, 'row')} are too few to choose features by.")
    counts, joined = np.arange(len(order) + 1), [features[place] for place in order]
    models = [submodel(problem, degree_with(problem, needs, order[:count])) for count in counts[1:]]
    exact = [exact_fit(each.problem.factor, problem.penalty, last_digits=False) for each in models]
    working, coef = coefficients_of(models, exact)
    fits = through_means(problem.factor, np.vstack([none, working]), np.vstack([none, coef]))
    return ValidatedSweep(
        setting="features",
        analysis=analysis,
        values=counts.astype(float),
        fits=fits,
        changes=[None, *(_keeping(analysis, joined[:count]) for count in counts[1:])],
        best=1 + (place_of_least(unseen[counts[1:]], analysis) or 0),  # a model needs a feature
        training=np.sqrt(fits.mse(problem.factor)),
        unseen=unseen[counts],
        leave_one_out=folds_are_rows(analysis),
        joined=joined,
    )


def _keeping(analysis: Analysis, kept: list[str]) -> Changes:
    features = analysis.model.features or ()
    others = tuple({*features} - {*kept})
    return {**without_columns(analysis.model, others), "target": analysis.model.target, "chosen_from": features}
