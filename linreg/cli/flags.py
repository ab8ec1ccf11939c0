"""The recipe's settings as flags of `linreg fit`, and remedies as the flags that apply them."""

import shlex
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, get_args

import click

from linreg.aliases import Errors
from linreg.recipe import (
    NO_WEIGHTS,
    PART_OF,
    SECOND,
    ColumnType,
    DecimalMark,
    MethodName,
    Recipe,
    RuleName,
    Separator,
    WeightPower,
    is_list,
)
from linreg.wording.spelling import Spelling


@dataclass(frozen=True)
class Flag:
    name: str
    type: Any  # as Click takes it; None for a switch, which turns its setting's default over
    metavar: str | None
    help: str


def _one_of(*words: str) -> click.Choice[str]:
    return click.Choice(words, case_sensitive=False)


FLAGS = {
    "target": Flag("--target", str, "COLUMN", "What to predict. [default: a guess]"),
    "features": Flag("--feature", str, "COLUMN", "What to predict it from. [default: every usable column]"),
    "degree": Flag("--degree", int, "D", "Polynomial degree."),
    "degrees": Flag("--degree-of", (str, int), "COLUMN D", "One column's own degree, in place of --degree."),
    "ridge": Flag("--ridge", float, "L", "The ridge penalty, lambda."),
    "lasso": Flag("--lasso", float, "L", "The lasso penalty, which sets some coefficients to 0."),
    "standardize_penalty": Flag("--standardize-penalty", None, None, "Penalise standardised coefficients."),
    "intercept": Flag("--no-intercept", None, None, "Fit through the origin."),
    "logs": Flag("--log", str, "COLUMN", "Use the natural logarithm of a feature or of the target."),
    "log10": Flag("--log10", str, "COLUMN", "Use its logarithm to base 10."),
    "sqrt": Flag("--sqrt", str, "COLUMN", "Use its square root."),
    "reciprocal": Flag("--reciprocal", str, "COLUMN", "Use 1 divided by it."),
    "products": Flag("--product", (str, str), "COLUMN COLUMN", "Add the product of two columns."),
    "weight": Flag("--weight", str, "COLUMN", "Weight each row by this column, which may be a feature or the target."),
    "weight_power": Flag(
        "--weight-power",
        click.Choice(get_args(WeightPower)),
        None,
        "Raise it to this power: -1 for variances, -2 for standard deviations. [default: 1]",
    ),
    "baseline": Flag("--baseline", (str, str), "COLUMN LEVEL", "The level that a column's others are compared with."),
    "only": Flag("--only", (str, str), "COLUMN VALUE", "Use only rows with this value, or any of those given."),
    "between": Flag("--between", (str, str, str), "COLUMN LOW HIGH", "Use only rows in this range. - is an open end."),
    "holdout": Flag("--holdout", float, "SHARE", "Keep this share of the rows out of the fit, e.g. 0.2."),
    "tune": Flag(
        "--tune",
        _one_of("degree", "ridge", "lasso", "features"),
        None,
        "Use the value with the least error on unseen rows.",
    ),
    "method": Flag("--method", _one_of(*(m for m in get_args(MethodName) if m != "hand")), None, "[default: exact]"),
    "rule": Flag("--rule", _one_of(*get_args(RuleName)), None, "The update rule. [default: plain]"),
    "rate": Flag("--rate", float, "RATE", "The learning rate. [default: automatic]"),
    "decay": Flag("--decay", float, "TAU", "Make the rate RATE / (1 + step/TAU)."),
    "steps": Flag("--steps", int, "N", "How many steps. [default: until it arrives]"),
    "start": Flag("--start", float, "VALUE", "Where the coefficients start: one for all, or one each."),
    "start_intercept": Flag("--start-intercept", float, "VALUE", "Where the intercept starts."),
    "batch_size": Flag("--batch-size", int, "N", "Rows in a mini-batch. [default: 16]"),
    "seed": Flag("--seed", int, "N", "Seeds the choice of rows."),
    "scale": Flag("--no-scale", None, None, "Descend on the raw columns."),
    "orthonormal": Flag("--no-orthonormal", None, None, "Standardise powers one by one, as for early stopping."),
    "errors": Flag("--errors", _one_of(*get_args(Errors)), None, "The standard errors. [default: classical]"),
    "confidence": Flag("--confidence", float, "LEVEL", "Of intervals. [default: 0.95]"),
    "sheet": Flag("--sheet", str, "NAME", "The workbook's sheet."),
    "table": Flag("--table", int, "N", "Which of several stacked tables."),
    "encoding": Flag("--encoding", str, "NAME", "The text's encoding, e.g. utf-8, cp1250 or shift-jis."),
    "separator": Flag("--separator", _one_of(*get_args(Separator)), None, "What separates cells."),
    "header_row": Flag("--header-row", int, "ROW", "The row that names the columns; 0 for none."),
    "decimal": Flag("--decimal", _one_of(*get_args(DecimalMark)), None, "The decimal mark."),
    "types": Flag(
        "--type",
        (str, _one_of(*get_args(ColumnType))),
        "COLUMN TYPE",
        f"Read a column as: {', '.join(get_args(ColumnType))}.",
    ),
    "missing": Flag("--missing", str, "MARK", "Another mark for a missing value."),
    "missing_in": Flag("--missing-in", (str, str), "COLUMN MARK", "The same, in one column only."),
    "keep_codes": Flag("--keep-code", str, "COLUMN", "Take a code such as -999 as data."),
    "keep_summary": Flag("--keep-summary", None, None, "Keep rows of totals and averages."),
    "skip_hidden": Flag("--skip-hidden", None, None, "Leave out the rows that a workbook hides."),
    "cells": Flag("--cell", (int, str, str), "ROW COLUMN VALUE", "Correct a cell."),
    "dropped": Flag("--drop-row", int, "ROW", "Leave a row out."),
    "used": Flag("--use-row", int, "ROW", "Use a row that was left out, such as a total."),
}
FLAGS |= {
    SECOND + name: Flag(f"--predict-{flag.name[2:]}", flag.type, flag.metavar, f"As {flag.name}, for the second file.")
    for name, flag in FLAGS.items()
    if PART_OF[name] == "reading"
}


def for_settings(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command a flag for each setting."""
    for setting, flag in reversed(FLAGS.items()):
        text = flag.help + (" May be repeated." if is_list(setting) else "")
        shape: dict[str, Any] = {"type": flag.type, "metavar": flag.metavar, "multiple": is_list(setting)}
        command = click.option(flag.name, setting, help=text, **(shape if flag.type else {"is_flag": True}))(command)
    return command


def given(options: Mapping[str, Any]) -> dict[str, object]:
    """The settings that were on the command line."""
    return {
        setting: value if FLAGS[setting].type else not Recipe().get(setting)
        for setting, value in options.items()
        if value is not None and value is not False and value != ()
    }


def _spelled(changes: Mapping[str, Any]) -> str:
    if not changes.keys() <= FLAGS.keys():
        return ""
    words, without = [], []
    for setting, value in changes.items():
        flag, default = FLAGS[setting], Recipe().get(setting)
        if value == default and (flag.type is None or value in (None, ()) or changes == NO_WEIGHTS):
            without.append(flag.name)
        elif flag.type is None:
            words.append(flag.name)
        else:
            for each in value if is_list(setting) else [value]:
                words += [flag.name, *map(str, each if isinstance(each, tuple | list) else [each])]
    return ", ".join(filter(None, [shlex.join(words), f"without {' or '.join(without)}" if without else ""]))


SPELLING = Spelling(lambda setting: FLAGS[setting].name, _spelled, "--save with a .csv", "--save-predictions")
