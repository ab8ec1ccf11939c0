"""What changed from one model to the next, whether it helped, and the table of those that were tried."""

import math
from collections.abc import Sequence

from linreg.analysis.comparison import Obstacle, Scorecard, nested_test, obstacle, unseen_errors
from linreg.model.weights import formula
from linreg.notes import counted, listed, quoted
from linreg.recipe import SHAPE_SETTINGS, Model
from linreg.wording.measures import p_equals, share
from linreg.wording.numbers import number, percent
from linreg.wording.settings import in_brief

NOTICEABLE = 0.01  # a share of the error on unseen rows
WITHHELD = "A dash is a figure that a model lacks, or that cannot be compared with the present model's."

_OBSTACLES: dict[Obstacle, str] = {
    "target": "another target",
    "rows": "other rows",
    "cells": "other corrections",
    "weights": "other weights",
    "shape": "another shape of the target",
}
_IN_TERMS = {"target", "features", "degree", "degrees", *SHAPE_SETTINGS, "products", "weight_power"}
_OTHER_SETTINGS = [name for name in vars(Model()) if name not in (*_IN_TERMS, "chosen_from")]


def described(card: Scorecard) -> str:
    dropped, cells = len(card.edits.dropped), len(card.edits.cells)
    details = _details(card)
    details += [f"{counted(dropped, 'row')} left out"] if dropped else []
    details += [f"{counted(cells, 'cell')} corrected"] if cells else []
    terms = f"{card.shape.on_screen.format(card.target)} on {listed(card.terms, most=5)}"
    return f"{terms} ({'; '.join(details)})" if details else terms


def change(before: Scorecard, after: Scorecard) -> str:
    """'You added “age”. That helped: …'"""
    return f"You {listed(_changes(before, after)) or 'changed the model'}. {_effect(before, after)}"


def rows(cards: Sequence[Scorecard]) -> list[dict[str, str]]:
    """The first card is the present model, with which each other is compared."""
    table, errors = [], unseen_errors(cards)
    for place, card in enumerate(cards):
        centred_alike = card.model.intercept == cards[0].model.intercept
        figures = {
            "Adjusted R²": share(card.adjusted_r_squared) if centred_alike else "–",
            "Error on unseen rows": number(errors[place]),
            "AIC": number(round(card.aic, 1), 15),
        }
        if obstacle(card, cards[0]):
            figures = dict.fromkeys(figures, "–")
        if len(cards) > 1:
            figures["Against the present"] = _against(card, cards[0]) if place else ""
        table.append({"Model": f"{name(place)}: {described(card)}", "Rows": f"{card.row_count:,}", **figures})
    return table


def _against(card: Scorecard, present: Scorecard) -> str:
    """The F test between them, or why there is none."""
    if reason := obstacle(card, present):
        return f"not comparable: {_OBSTACLES[reason]}"
    if test := nested_test(card, present):
        return f"F({test.tested:,}, {test.dof:,}) = {number(test.f, 3)}, {p_equals(test.p)}"
    if card.penalised or present.penalised:
        return "no F test under a penalty"
    nested = card.span <= present.span or card.span >= present.span
    return "nothing to test" if nested else "neither contains the other"


def name(place: int) -> str:
    return "ABCDEFGH"[place - 1] if place else "Present"


def _details(card: Scorecard) -> list[str]:
    model, plain = card.model, Model()
    texts = {
        name: in_brief(name, getattr(model, name))
        for name in _OTHER_SETTINGS
        if getattr(model, name) != getattr(plain, name)
    }
    if card.weighting:
        texts["weight"] = f"weights {formula(card.weighting.column, card.weighting.power)}"
    return [text[0].lower() + text[1:] for text in texts.values()]


def _changes(before: Scorecard, after: Scorecard) -> list[str]:
    changes = []
    if (before.target, before.shape) != (after.target, after.shape):
        old, new = (quoted(card.shape.on_screen.format(card.target)) for card in (before, after))
        changes.append(f"fitted {new} in place of {old}")
    for verb, one, other in (("added", after, before), ("removed", before, after)):
        if terms := [quoted(term) for term in one.terms if term not in other.terms]:
            changes.append(f"{verb} {listed(terms, most=3)}")
    was, now = _details(before), _details(after)
    if chosen := [quoted(text) for text in now if text not in was]:
        changes.append(f"chose {listed(chosen)}")
    elif cleared := [quoted(text) for text in was if text not in now]:
        changes.append(f"cleared {listed(cleared)}")
    if before.edits.cells != after.edits.cells:
        changes.append("changed some cells")
    elif before.edits != after.edits:
        changes.append("changed which rows are used")
    return changes


def _effect(before: Scorecard, after: Scorecard) -> str:
    reason, errors = obstacle(before, after), unseen_errors([before, after])
    units = " (10-fold)" if before.model.lasso or after.model.lasso else ""
    if reason == "shape":
        errors = [before.own_units_error, after.own_units_error if before.unjudged == after.unjudged else math.nan]
        units = ", in the target's own units,"
    elif reason:
        rows = f" ({before.row_count:,} before, and {after.row_count:,} now)" if reason == "rows" else ""
        return f"With {_OBSTACLES[reason]}{rows}, the two fits' figures cannot be compared."
    if not all(map(math.isfinite, errors)):
        return "Whether that helped cannot be measured on these rows."
    test = nested_test(before, after)
    tested = f" (F test: {p_equals(test.p)})" if test else ""
    old, new = errors
    if abs(new - old) <= NOTICEABLE * old or max(errors) < 1e-9 * before.spread:
        return f"That made little difference: the error on unseen rows{units} is still about {number(new, 3)}{tested}."
    verdict = "That helped" if new < old else "That did not help"
    way = f"fell by {percent(1 - new / old)}" if new < old else "rose"
    return f"{verdict}: the error on unseen rows{units} {way}, from {number(old, 3)} to {number(new, 3)}{tested}."
