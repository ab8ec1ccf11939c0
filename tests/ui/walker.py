"""A user who does things at random: any setting, any control, any gesture."""

from typing import get_args

import numpy as np

from linreg.data.cell_text import cell_texts
from linreg.data.samples import SAMPLES
from linreg.recipe import PART_OF, SECOND, ColumnType, MethodName, RuleName, Separator, Tunable
from linreg.ui import gestures
from tests.tables import file_of

TYPED = ["", "0", "1", "2", "3", "7", "0.5", "1e-9", "-1", "1e9", "abc", "nan", "1, 2"]
UPLOADED = ("digest", "second_digest")  # set by dropping a file


def values(column, other, cell):
    """Some values for every setting, none of them its default. They name two columns, and a cell of the first."""
    reading = {
        "sheet": ["second"],
        "table": [2],
        "encoding": ["cp1252", "utf-16", "no such"],
        "separator": get_args(Separator),
        "header_row": [0, 2, 99],
        "decimal": ["point", "comma"],
        "types": [[(column, kind)] for kind in get_args(ColumnType)],
        "missing": [[cell]],
        "missing_in": [[(column, cell)]],
        "keep_codes": [[column]],
        "keep_summary": [True],
        "skip_hidden": [True],
    }
    return {
        "source": ["sample", "file"],
        "sample": [name for name in SAMPLES if name != "five-points"],
        "rows": [2, 3, 50],
        "weights": [[0], [1e-20], [1, 1], [1e50, 1, 2]],
        "true_intercept": [0, -1e9],
        "x_min": [-3, 4.999999999999, 9],
        "x_max": [1e-9, 1e9],
        "noise": [0, 40],
        "data_seed": [1],
        "outliers": [0.1, 0.5],
        "correlation": [0.9, 1],
        "curvature": [0.4, -1e9],
        "growing_noise": [1, 100],
        **reading,
        **{SECOND + name: options for name, options in reading.items()},
        "cells": [[(2, column, 0)], [(3, other, "")], [(999, column, cell)]],
        "dropped": [[2], [2, 3, 999]],
        "used": [[2], [7]],
        "target": [column],
        "features": [[column], [column, other]],
        "chosen_from": [[column, other]],
        "degree": [2, 15],
        "degrees": [[(column, 2)], [(column, 3), (other, 15)]],
        "ridge": [1e-30, 1, 1e100],
        "lasso": [1e-6, 0.3, 1e100],
        "standardize_penalty": [True],
        "intercept": [False],
        **{shape: [[column], [column, other]] for shape in ("logs", "log10", "sqrt", "reciprocal")},
        "products": [[(column, other)]],
        "weight": [column],
        "weight_power": [-1, -2],
        "baseline": [[(column, cell)]],
        "only": [[(column, cell)]],
        "between": [[(column, cell, "")], [(column, "", cell)], [(column, cell, cell)]],
        "holdout": [0.3, 0.9],
        "method": [name for name in get_args(MethodName) if name != "batch"],
        "rule": get_args(RuleName)[1:],
        "rate": [1e-9, 0.1, 3, 1e100],
        "decay": [1e-9, 10],
        "steps": [0, 1, 200],
        "start": [[1], [-1e12, 1]],
        "start_intercept": [5, 1e30],
        "batch_size": [2, 500],
        "seed": [1],
        "scale": [False],
        "orthonormal": [False],
        "usual_race": ["rates", "rules", "scaling"],
        "race": [[{"steps": 9}], [{"method": "sgd", "rate": 9, "steps": 40}, {"rule": "adam", "steps": 0}]],
        "clock": ["rows"],
        "errors": ["hc3", "newey-west"],
        "confidence": [0.5, 0.9999],
        "typed": [[(column, cell)], [(column, "abc"), (other, "1e9")]],
        **{label: ["<b>%{x}"] for label in ("figure_title", "figure_x", "figure_y")},
        "lesson": [1, 11, 100],
        "panel": ["straight", "plane", "snapshots"],
        "landscape": ["bowl"],
        "tune": get_args(Tunable),
        "log_loss": [True, False],
        "snapshots": [[0, 1, 2, 3, 4, 10**6]],
    }


class Walker:
    """`trail` is what it has done, for the message of a failure."""

    def __init__(self, app, chance, text):
        self.app, self.chance, self.text, self.trail = app, chance, text, []
        self.visitor = app.session_state["visitor"]
        self.session = self.visitor.session

    def some_cells(self):
        """Two columns of the present table, a cell of the first, and its row."""
        table = self.session.pipeline.original_if_any(self.session.recipe)
        if table is None or not len(table.rows):
            return "x", "y", "1", 1
        column, other = self.chance.sample(list(table.names) * (1 if len(table.names) > 1 else 2), 2)
        place = self.chance.randrange(len(table.rows))
        return column, other, cell_texts(table, column, np.array([place]))[0], int(table.rows[place])

    def change(self, name):
        """One setting, on data to which it applies."""
        source = {"generator": "generate", "reading": "file"}.get(PART_OF[name], "sample" if name == "sample" else None)
        if source:
            self.session.change(source=source)
        if name == "digest":
            self.session.open_file(file_of(self.text + "\n", "again.csv"))
        elif name.startswith(SECOND):
            self.session.predict_for(file_of(self.text, "second.csv"))
        value = None
        if name not in UPLOADED:
            value = self.chance.choice(values(*self.some_cells()[:3])[name])
            self.session.change(**{name: value})
        self.trail.append(f"{name} = {value}")

    def poke(self):
        """One of the controls on the page."""
        chance = self.chance
        kinds = ["button", "text_input", "toggle", "selectbox", "multiselect", "button_group", "slider", "radio"]
        control = chance.choice([each for kind in kinds for each in self.app.get(kind) if not each.disabled])
        if control.type == "button":
            control.click()
        elif control.type == "text_input":
            control.set_value(chance.choice(TYPED))
        elif control.type == "toggle":
            control.set_value(not control.value)
        elif control.type == "slider":
            control.set_value(chance.choice([control.min, control.max]))
        elif control.type == "multiselect":
            control.set_value(chance.sample(control.options, chance.randint(0, min(2, len(control.options)))))
        elif control.options:
            control.set_value(chance.choice(control.options))
        self.trail.append(f"{control.label}: {control.value}")

    def gesture(self):
        """Something that the player, the grid or the keys would send."""
        column, other, cell, row = self.some_cells()
        pasted = f"{cell}\t1\n2\t3\n"
        gesture = self.chance.choice(
            [
                {"kind": "undo"},
                {"kind": "redo"},
                {"kind": "restore"},
                {"kind": "explain", "step": 0},
                {"kind": "delete", "row": row},
                {"kind": "tick", "rows": [row], "used": self.chance.random() < 0.5},
                {"kind": "type", "rows": [row], "columns": [column], "text": self.chance.choice(TYPED)},
                {"kind": "paste", "rows": [row], "columns": [column, other], "text": pasted, "mayAdd": True},
            ]
        )
        gestures.apply(self.visitor, gesture)
        self.trail.append(gesture)
