"""Which columns are worth fitting, and which to start with."""

import re
from itertools import islice

import numpy as np

from linreg import limits
from linreg.aliases import Array, Indices, Mask
from linreg.data.table import Column, Table, folded, named, varies
from linreg.model.derived import MOST_COLUMNS, derived_columns
from linreg.notes import Note, Refusal, Remedy, listed, quoted

SAMPLE = 5_000  # rows that are enough to rank columns
MOST_LEVELS = 100

UNNAMED = re.compile(r"column \d+|unnamed: \d+")
LIKE_ID = re.compile(
    r"(.* )?(id|uid|idx|index|identifier)|id .*|(row|obs|observation|case|record|serial) ?(no|number|num|names?)?"
    r"|s[lr]? ?no|no|nr|n°|num|number|#|.*(编号|序号)"
)
LIKE_TARGET = re.compile(
    r"\b(target|label|outcome|response|output|price|sales|revenue|profit|charges|cost|salary|rent|score"
    r"|grade|yield|strength|mpg|tip)\b"
)
# Columns that describe a measurement, or say where it was made, rather than being one.
LIKE_FLAG = re.compile(
    r"\b(flags?|flg|qc|qa|qf|qn|status|quality (code|control|level)|data quality|footnotes?)\b|品質情報|均質番号"
)
LIKE_DETAIL = re.compile(
    r"\b(unc|uncertainty|err|stderr|(std|standard|margin of) error|sd|std|stdev|sdev|standard deviation|ci|moe"
    r"|(lower|upper) (bound|limit)|n ?(days|obs)"
    r"|(postal|post|area|country|region) code|zip|zipcode|postcode|rank|lat|latitude|lon|lng|longitude)\b"
)
LIKE_AVERAGE = re.compile(r"\b(average|avg|mean|per|ratio|log|ln|cumulative)\b")
LIKE_TIME = re.compile(r"year|month|day|week|hour|time|date|timestamp")


def usable(table: Table) -> tuple[str, ...]:
    """The columns that are neither constant nor identifiers."""
    return tuple(column.name for column in table.columns if _is_usable(table, column))


def guess_target(table: Table, pass_over: bool = True) -> str:
    """The last well-filled column of measurements, unless another is named like an outcome.

    Flags, uncertainties and columns that are worked out from others are passed over, if two other columns remain.
    Lesson files of 0.1.0 rely on a guess without `pass_over`.
    """
    _check_rows(table)
    numeric = [c for c in table.columns if c.kind == "number" and not _is_empty(c)]
    sample, columns = _sample(table), _first_usable(table)
    flags = {c for c in numeric if _is_flag(c)}
    passed_over = flags | {c for c in numeric if LIKE_DETAIL.search(_words(c.name))}
    for column in derived_columns(table, columns):
        # Profit is an outcome, though it is sales less costs.
        if not LIKE_TARGET.search(name := _words(column.name)) or LIKE_AVERAGE.search(name):
            passed_over.add(column)
    if not pass_over or len({*columns} - passed_over) < 2:
        flags, passed_over = set(), set()

    def score(column: Column) -> tuple[bool, ...]:
        """Points in its favour. Each outweighs all that follow it."""
        values, name = column.values[sample], _words(column.name)
        values = values[~np.isnan(values)]
        return (
            len(values) > len(sample) / 2,
            name == "y",
            column not in flags,
            not UNNAMED.fullmatch(name),
            bool(LIKE_TARGET.search(name)) and column not in passed_over,
            name != "x" and not LIKE_TIME.fullmatch(name),
            len(np.unique(values)) > min(10, len(values) / 2),
            column not in passed_over,
        )

    ranked = sorted(numeric, key=score)[::-1] + [c for c in table.columns if c.is_yes_no]
    if best := next((column for column in ranked if _is_usable(table, column)), None):
        return best.name
    if numeric:
        names = named([column.name for column in numeric])
        raise Refusal(f"There is nothing to predict: each numeric column ({names}) is constant or numbers the rows.")
    empty = [column.name for column in table.columns if _is_empty(column)]
    cause = f"Nothing is under {named(empty)}" if empty else f"The columns are {named(table.names)}"
    raise Refusal(f"There is no numeric column to predict. {cause}.")


def guess_feature(table: Table, target: str, pass_over: bool = True) -> str:
    """The column that follows the target most closely, among those that keep most of its rows."""
    y, columns = _candidates(table, target)
    sample, from_target = _sample(table, y), _derived_from(table, y)

    def score(column: Column) -> tuple[float, ...]:
        x = column.values[sample]
        both = ~np.isnan(x)
        share = float(both.mean()) if len(x) else 0.0
        is_number = column.kind != "text"
        strength = _correlation(x[both], y.values[sample][both]) if is_number else 1 / len(column.levels)
        fits = varies(x) and not _too_many_levels(table, column)
        is_outcome = re.fullmatch(r"y ?\d*", _words(column.name))
        # A status, such as ill or well, can explain the target.
        stands_alone = column not in from_target and (not _is_flag(column) or _words(column.name) == "status")
        return (fits, share > 0.5, stands_alone or not pass_over, is_number, not is_outcome, share >= 0.9, strength)

    return max(columns, key=score).name


def all_features(
    table: Table, target: str, weight: str | None = None, selected: Mask | None = None
) -> tuple[tuple[str, ...], tuple[Note, ...]]:
    """As many usable columns as can be fitted together, with notes on any that are skipped or that cost rows.

    The column of weights is a feature only if no other column is. `selected` has the rows that a filter leaves.
    """
    y, columns = _candidates(table, target)
    if weight is not None:
        columns = [column for column in columns if column is not table.find(weight)] or columns
    rows = (table.kept if selected is None else selected) & ~np.isnan(y.values)
    constant = set() if selected is None else {column for column in columns if not varies(column.values[selected])}
    if constant.issuperset(columns):
        constant = set()  # the fit's own refusal then says what the filter has left
    total = int(rows.sum())
    missing = {column: int(np.count_nonzero(np.isnan(column.values) & rows)) for column in columns}
    room = min(limits.MODEL_COLUMNS, limits.CELLS // max(total, 1))
    skipped: dict[str, list[str]] = {}
    chosen: set[Column] = set()
    width, from_target = 1, _derived_from(table, y)
    if from_target.issuperset(columns):
        from_target = set()
    # Take the fullest and narrowest columns first, so that any that are skipped are the costliest.
    for column in sorted(columns, key=lambda column: (missing[column], len(column.levels))):
        wider = width + max(1, len(column.levels) - 1)
        left = rows & ~np.isnan(column.values) if missing[column] else rows
        obstacles = {
            "one value in the rows that the filter leaves": column in constant,
            "too many levels": _too_many_levels(table, column),
            "no room left in the model": wider - 1 > room,
            "too few values": bool(chosen)
            and int(np.count_nonzero(left)) < min(wider + 1, int(np.count_nonzero(rows))),
            "values in under half of the rows": bool(chosen) and missing[column] > total / 2,
            "values that are worked out from the target": column in from_target,
        }
        if obstacle := next((text for text, applies in obstacles.items() if applies), None):
            skipped.setdefault(obstacle, []).append(column.name)
        else:
            chosen.add(column)
            rows, width = left, wider

    texts = [f"Skipped {named(names)}, with {obstacle}." for obstacle, names in skipped.items()]
    if not chosen:
        raise Refusal(f"No column is left to predict {quoted(y.name)} from. {' '.join(texts)}")
    names = tuple(column.name for column in columns if column in chosen)
    notes = [Note("skipped-columns", text) for text in texts]
    for column in columns:
        if column in chosen and missing[column] > total / 10 and len(names) > 1:
            name, others = quoted(column.name), tuple(n for n in names if n != column.name)
            text = f"{name} is missing in {missing[column]:,} of {total:,} rows, which the fit then cannot use."
            remedy = Remedy(f"Drop {name}", {"features": others})
            notes.append(Note("costly-column", text, columns=(column.name,), remedies=(remedy,)))
    return names, tuple(notes)


def _is_flag(column: Column) -> bool:
    named_so = column.kind == "number" and LIKE_FLAG.search(_words(column.name))
    return bool(named_so) and not (column.values % 1 > 0).any()


def _first_usable(table: Table) -> list[Column]:
    return [*islice((column for column in table.columns if _is_usable(table, column)), MOST_COLUMNS)]


def _derived_from(table: Table, target: Column) -> set[Column]:
    return {column for column, sources in derived_columns(table, _first_usable(table)).items() if target in sources}


def _check_rows(table: Table) -> None:
    if table.kept.sum() < 2:
        raise Refusal(f"A fit needs at least 2 rows, and there is {'only one row' if table.kept.any() else 'none'}.")


def _candidates(table: Table, target: str) -> tuple[Column, list[Column]]:
    y = table.column(target)
    _check_rows(table)
    others = [column for column in table.columns if column is not y]
    if columns := [column for column in others if _is_usable(table, column)]:
        return y, columns

    def fault(column: Column) -> str:
        if varies(column.values[table.kept]):
            return "is only an identifier"
        return "is empty" if _is_empty(column) else "never varies"

    cause = listed(f"{quoted(column.name)} {fault(column)}" for column in others) or "it is the only column"
    raise Refusal(f"There is no feature to predict {quoted(y.name)} from: {cause}.")


def _is_empty(column: Column) -> bool:
    return bool(np.isnan(column.values).all())


def _is_usable(table: Table, column: Column) -> bool:
    values = column.values[table.kept] if table.left_out else column.values
    return varies(values) and not _is_identifier(table, column, values)


def _is_identifier(table: Table, column: Column, values: Array) -> bool:
    name = _words(column.name)
    # Of two columns without a header, the first is x even if it counts 1, 2, 3.
    unnamed = UNNAMED.fullmatch(name) and (len(table.columns) > 2 or table.reading.header_row != 0)
    if column.kind == "date" or not (column.kind == "text" or unnamed or LIKE_ID.fullmatch(name)):
        return False
    values = values[~np.isnan(values)]
    if column.kind == "text":
        return not column.is_yes_no and np.bincount(values.astype(np.int64)).max() == 1
    if (values != np.round(values)).any():
        return False
    if "id" in name.split() or (unnamed and column is table.columns[0] and table.reading.header_row):
        return len(np.unique(values)) == len(values)  # sorting or filtering the rows leaves it an identifier
    steps = np.diff(values)
    return bool(steps.min() >= 1 and np.median(steps) == 1 and (values[0] <= 2 or not unnamed))


def _too_many_levels(table: Table, column: Column) -> bool:
    return len(column.levels) > min(MOST_LEVELS, max(10, len(table.rows) / 2))


def _words(name: str) -> str:
    """'customerID' and 'customer_id' as 'customer id'."""
    return folded(re.sub(r"(?<=[a-z])(?=[A-Z])|[_.-]", " ", name))


def _sample(table: Table, filled: Column | None = None) -> Indices:
    rows = np.flatnonzero(table.kept & ~np.isnan(filled.values) if filled else table.kept)
    return rows if len(rows) <= SAMPLE else np.random.default_rng(0).choice(rows, SAMPLE, replace=False)


def _correlation(x: Array, y: Array) -> float:
    if not (varies(x) and varies(y)):
        return 0.0
    with np.errstate(all="ignore"):
        return float(np.nan_to_num(abs(np.corrcoef(x / np.abs(x).max(), y / np.abs(y).max())[0, 1])))
