"""Every choice that a user can make.

The controls, a link, a lesson and the command line each just make a `Recipe`. Its parts are frozen, so each
stage of the work can be cached on the parts that it reads. Every setting has one name, unique across the
parts, by which links, lesson files and remedies know it. Stored links and lessons rely on these names and on
their defaults: to change either, raise `VERSION` and migrate.
"""

from linreg.recipe.parts import (
    COLUMN_SETTINGS,
    NO_WEIGHTS,
    SECOND,
    SHAPE_SETTINGS,
    VERSION,
    CellValue,
    ColumnType,
    DecimalMark,
    Edits,
    Generator,
    Labels,
    Method,
    MethodName,
    Model,
    Reading,
    Report,
    Row,
    RuleName,
    Separator,
    Tunable,
    View,
    WeightPower,
)
from linreg.recipe.recipe import PART_OF, TYPE_OF, Recipe, from_settings, is_list

__all__ = [
    "COLUMN_SETTINGS", "NO_WEIGHTS", "PART_OF", "SECOND", "SHAPE_SETTINGS", "TYPE_OF", "VERSION", "CellValue",
    "ColumnType", "DecimalMark", "Edits", "Generator", "Labels", "Method", "MethodName", "Model", "Reading", "Recipe",
    "Report", "Row", "RuleName", "Separator", "Tunable", "View", "WeightPower", "from_settings", "is_list",
]  # fmt: skip
