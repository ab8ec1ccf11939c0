"""The code that reads a script's data, and that reads x from y at its end."""

from collections.abc import Iterable

from linreg.analysis import Analysis
from linreg.analysis.x_from_y import readable_curves, unknowns
from linreg.model.shapes import PLAIN

LINE = 100
_WEIGHTED_DATA = [
    "X, weights, y, n = data[:, :-2], data[:, -2], data[:, -1], len(data)",
    "weights = weights / weights.mean()  # so that their unit changes neither λ nor a rate",
]


def list_code(name: str, values: Iterable[object], array: bool = False) -> str:
    """An assignment of a list. Each item is written by `repr`, so no name can become code."""
    items = [repr(value) for value in values]
    opening, closing = ("np.array([", "])") if array else ("[", "]")
    if len(line := f"{name} = {opening}{', '.join(items)}{closing}") <= LINE:
        return line
    rows = [""]
    for item in items:
        if rows[-1] and len(rows[-1]) + len(item) > LINE - 6:
            rows.append("")
        rows[-1] += f" {item},"
    return "\n   ".join([f"{name} = {opening}", *rows]) + f"\n{closing}"


def reading(analysis: Analysis) -> list[str]:
    design = analysis.design
    lines = ['here = Path(__file__).parent if "__file__" in globals() else Path()  # a notebook has no __file__']
    if any(term.kind != "number" for term in design.terms) or design.response.kind == "shaped":
        lines.append("# Shapes, products, indicators and dates (in days since 1970) are already worked out.")
    if analysis.training.fitted is not None:
        lines.append("# The rows in held_out.csv take no part in the fit.")
    lines.append('data = np.loadtxt(here / "data.csv", delimiter=",", skiprows=1, encoding="utf-8")')
    lines += _WEIGHTED_DATA if design.weighting else ["X, y, n = data[:, :-1], data[:, -1], len(data)"]
    return [*lines, list_code("names", design.export_names), *_choices(analysis)]


def _choices(analysis: Analysis) -> list[str]:
    """The baselines and the filter. They hold the user's text, which is safe in a string but not in a comment."""
    design, lines = analysis.design, []
    if design.baselines:
        lines += ["# The levels that have no indicator.", list_code("baselines", design.baselines.items())]
    if design.conditions:
        rules = (condition.rule for condition in design.conditions)
        lines += ["# The data holds only the rows that passed this filter.", list_code("filtered_to", rules)]
    return lines


def x_from_y(analysis: Analysis) -> list[str]:
    """The last lines of a script, if some rows have y and no x."""
    if (curves := readable_curves(analysis)) is None or not unknowns(analysis).any():
        return []
    design, place = analysis.design, curves.place
    lines = [
        "# x from y, for the rows that lack x. Their y has the shape that it has in data.csv.",
        'unknowns = np.genfromtxt(here / "unknowns.csv", delimiter=",", skip_header=1, encoding="utf-8", ndmin=2)',
        f"feature = {curves.feature.name!r}",
    ]
    if curves.group:
        has_x = dict(zip(design.terms, curves.has_x, strict=True))
        powers = [power if has_x[term] else 0 for term, power in design.powers]
        lines += [
            "# After y comes a 1 for each coefficient that counts in the row's group. Each multiplies a power of x.",
            list_code("powers", powers),
            "for row, wanted, *counts in unknowns[~np.isnan(unknowns).any(axis=1)]:",
            "    curve = np.polynomial.Polynomial(np.bincount(powers, coef * counts)) + intercept",
        ]
    else:
        lines += [
            "for row, wanted in unknowns[~np.isnan(unknowns).any(axis=1)]:",
            "    curve = np.polynomial.Polynomial([intercept, *coef])",
        ]
    lines.append("    x = (curve - wanted).roots()")
    if design.degrees[place] > 1:
        inside = f"(data[:, {place}].min() <= x) & (x <= data[:, {place}].max())"
        lines.append(f"    x = x[np.isreal(x) & {inside}].real  # inside the data")
    if curves.x_shape is not PLAIN:
        lines.append(f"    x = {curves.x_shape.undone.format('x')}  # in the column's own units")
    shown = '(x * 86_400).astype("datetime64[s]")' if curves.feature.kind == "date" else "x"
    return [*lines, f'    print("row", int(row), feature, *{shown})']
