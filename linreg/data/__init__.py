"""From a file to a design matrix: bytes -> grid -> layout -> typed columns -> table -> design."""

from linreg.data.design import Design, build_design
from linreg.data.edits import apply_edits
from linreg.data.guesses import all_features, guess_feature, guess_target, usable
from linreg.data.reader import read_bytes, read_table
from linreg.data.table import Column, Table, from_arrays
from linreg.data.terms import Term

__all__ = [
    "Column",
    "Design",
    "Table",
    "Term",
    "all_features",
    "apply_edits",
    "build_design",
    "from_arrays",
    "guess_feature",
    "guess_target",
    "read_bytes",
    "read_table",
    "usable",
]
