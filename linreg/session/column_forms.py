"""The forms that a column's menu offers: a shape or, for a feature, a degree of its own."""

from linreg import limits
from linreg.data import Table
from linreg.model.shapes import PLAIN, SHAPES, Shape, with_shape
from linreg.recipe import Model

Form = tuple[Shape, int | None]  # None: the model's own degree


def columns_with_forms(table: Table, model: Model) -> list[str]:
    target, features = table.find(model.target or ""), filter(None, map(table.find, model.features or ()))
    names = [column.name for column in features if column.kind != "text" and column is not target]
    return [target.name, *names] if target and target.kind == "number" else names


def form_of(table: Table, model: Model, name: str) -> Form:
    column = table.column(name)
    shapes = (shape for shape in SHAPES if column in map(table.find, getattr(model, shape.setting)))
    return next(shapes, PLAIN), None if name == model.target else dict(model.degrees).get(name)


def forms(table: Table, model: Model, name: str) -> dict[Form, str]:
    """Each with its label. A degree keeps the column's shape, so that ln x can have a square too."""
    shape, degree = present = form_of(table, model, name)
    shapes = (PLAIN, *SHAPES) if table.column(name).kind == "number" else (PLAIN,)
    offered: list[Form] = [(each, None) for each in shapes]
    if name != model.target:
        offered += [(shape, top) for top in range(1, limits.DEGREE + 1) if top != model.degree or top == degree]
    return {form: _label(form, name == model.target) for form in (*offered, present)}


def changes_for(table: Table, model: Model, name: str, form: Form) -> dict[str, object]:
    shape, degree = form
    others = tuple(pair for pair in model.degrees if pair[0] != name)
    return {**with_shape(table, model, name, shape), "degrees": model.degrees_with(name, degree) if degree else others}


def _label(form: Form, is_target: bool) -> str:
    shape, degree = form
    label = shape.label.replace("x", "y") if is_target else shape.label
    if degree is None:
        return label
    return f"degree {degree}" if shape is PLAIN else f"{label}, degree {degree}"
