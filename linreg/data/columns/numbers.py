"""Cells as numbers. The decimal mark and the unit are decided once for a column, from all of its cells."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field

import numpy as np
import pyarrow.compute as pc

from linreg.aliases import Array, Mask, RowNumbers
from linreg.data import spellings
from linreg.data.cells import (
    FEW,
    Cells,
    commas_as_points,
    distinct,
    has_points,
    joined,
    matches,
    parts,
    plain_floats,
    repeated,
    to_numpy,
    where,
)
from linreg.data.notation import Notation
from linreg.recipe import DecimalMark

_GROUPED = r"^-?(\d*|[1-9]\d{{0,2}}([{0}' ]\d{{3}})+|[1-9]\d?({0}\d\d)+{0}\d{{3}})({1}\d*)?([eE][-+]?\d+)?$"
VALID = {"point": _GROUPED.format(",", r"\."), "comma": _GROUPED.format(r"\.", ",")}
EITHER = r"^[-+]?[1-9]\d{0,2}[.,]\d{3}$"
PLAIN = dict(zip("０１２３４５６７８９．，’D−–‐‑－", "0123456789.,'e-----", strict=True))
PLAIN |= dict(zip("٠١٢٣٤٥٦٧٨٩٫٬", "0123456789.'", strict=True)) | dict.fromkeys(spellings.THIN[1:], " ")
PLAIN |= dict(zip("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺", "0123456789-+", strict=True))
# Beside these, a number without one is on another scale, unless it is 0.
SCALES = re.compile(r"[^a-zA-Z]*(%|‰|k|K|M|B|bn|mn|million|billion|thousand|万|亿|千)|[$€£¥] ?m")
MULTIPLIED = re.compile(rf"({spellings.CURRENCY})?\s*({'|'.join(spellings.MULTIPLES)})\.?\s*({spellings.CURRENCY})?")


@dataclass(frozen=True, eq=False)
class Numbers:
    values: Array
    notation: Notation = field(default_factory=Notation)
    ambiguous: str = ""  # a cell that the other mark would read too, if few or no cells rule that mark out
    suggested: DecimalMark | None = None  # the mark that the sizes of the numbers then speak for


def read_numbers(
    cells: Cells, given: DecimalMark | None, likely: DecimalMark, known: Notation | None = None
) -> Numbers:
    """NaN for a cell that is not a number of the column's format.

    `likely` is the mark where the cells leave it open. The unit is that of `known`, or else the cells' own.
    """
    if plain := _plain(cells, given):
        return plain
    values = np.full(len(cells), np.nan)
    places, before, digits, after = _split(cells)
    if not len(places):
        return Numbers(values)
    if matches(digits, f"[{''.join(PLAIN)}^]").any():
        digits = pc.replace_substring_regex(digits, rf"{spellings.TIMES_TEN}\^?", "e")
        for variant, simple in PLAIN.items():
            digits = pc.replace_substring(digits, variant, simple)

    decimal, valid, ambiguous = _decimal_mark(digits, given, likely)
    digits = where(digits, valid)
    if not valid.any():
        return Numbers(values)
    suggested = _suggested_mark(digits, ambiguous) if ambiguous else None
    for mark, simple in {"'": "", " ": "", **({".": "", ",": "."} if decimal == "comma" else {",": ""})}.items():
        digits = pc.replace_substring(digits, mark, simple)
    sizes = to_numpy(digits, np.float64)
    factors, unit, multiples = _factors(where(before, valid), where(after, valid), sizes, known)
    if unit.lower().strip(".") in spellings.MONTH_NAMES:
        return Numbers(values)  # 14-Mar is a date without its year
    with np.errstate(over="ignore"):
        values[places[valid]] = sizes * factors / (100 if unit == "%" else 1)
    return Numbers(values, Notation(decimal=decimal, unit=unit, multiples=multiples), ambiguous, suggested)


def _plain(cells: Cells, given: DecimalMark | None) -> Numbers | None:
    """The quick way, for digits and a decimal mark alone where the first cells show which it is."""
    head = cells.slice(0, FEW)
    telling = ~matches(head, EITHER)
    if given != "comma" and (values := plain_floats(cells)) is not None:
        if given or (matches(head, r"\.") & telling).any():
            return Numbers(values, Notation(decimal="point"))
        if not has_points(cells):
            return Numbers(values)
    elif given == "comma" or (not given and (matches(head, ",") & telling).any()):
        values = None if has_points(cells) else plain_floats(commas_as_points(cells))
        return None if values is None else Numbers(values, Notation(decimal="comma"))
    return None


def _split(cells: Cells) -> tuple[RowNumbers, Cells, Cells, Cells]:
    """The places of the cells that are amounts, and for each what stands before its digits, those, and the rest."""
    head = [re.match(spellings.AMOUNT, cell[:100], re.ASCII) for cell in cells.slice(0, FEW).to_pylist()]
    affixes = Counter((found["before"], found["after"]) for found in head if found)
    before, after = max(affixes, key=affixes.__getitem__, default=("", ""))
    # Most cells have the same prefix and suffix, and cutting those to length is far faster than a pattern with groups.
    usual = matches(cells, f"^{re.escape(before)}{spellings.DIGITS}{re.escape(after)}$")
    digits = pc.utf8_slice_codeunits(where(cells, usual), len(before), -len(after) or None)
    others = ~usual
    others[others] = matches(where(cells, others), spellings.AMOUNT)
    rest = parts(where(cells, others), spellings.AMOUNT)
    return (
        np.concatenate([np.flatnonzero(usual), np.flatnonzero(others)]),
        joined([repeated(before, len(digits)), rest["before"]]),
        joined([digits, rest["digits"]]),
        joined([repeated(after, len(digits)), rest["after"]]),
    )


def _decimal_mark(
    digits: Cells, given: DecimalMark | None, likely: DecimalMark
) -> tuple[DecimalMark | None, Mask, str]:
    """The mark, which cells are valid under it, and one that is ambiguous."""
    valid = {mark: matches(digits, pattern) for mark, pattern in VALID.items()}
    if given:
        return given, valid[given], ""
    points, commas = (valid["point"] & ~valid["comma"]).sum(), (valid["comma"] & ~valid["point"]).sum()
    either = matches(digits, EITHER)
    if not (points or commas or either.any()):
        return None, valid["point"], ""
    mark: DecimalMark = likely if points == commas else "point" if points > commas else "comma"
    example = str(digits[int(either.argmax())].as_py()) if either.any() else ""
    # One typing error must not multiply a whole column by a thousand unnoticed.
    grouping = ("," if mark == "point" else ".") in example
    weak = points == commas or (grouping and either.sum() > 4 * max(points, commas))
    return mark, valid[mark], example if weak else ""


def _suggested_mark(digits: Cells, example: str) -> DecimalMark | None:
    """Beside 950, the mark in 1.200 groups thousands, and so the other one is for decimals."""
    # A limit or a code such as 100 or 999 is whole among decimals too.
    whole = where(digits, matches(digits, r"^\d+$") & ~matches(digits, "^(0|100|9+)$"))
    if not len(whole) or (largest := to_numpy(whole, np.float64).max()) >= 1000:
        return None
    marked = pc.replace_substring(where(digits, matches(digits, EITHER)), ",", ".")
    if not _is_nearer(to_numpy(marked, np.float64).min(), 1000, largest):
        return None
    return "comma" if "." in example else "point"


def _is_nearer(size: float, factor: float, other: float) -> bool:
    """Whether multiplying by the factor brings a size nearer to the other, as a ratio."""
    return bool(size < other / factor**0.5)


def _factors(before: Cells, after: Cells, sizes: Array, known: Notation | None) -> tuple[Array, str, bool]:
    """What to multiply each cell's digits by (NaN if its unit is odd), the unit, and whether K and M multiply."""
    (prefixes, left), (suffixes, right) = distinct(before), distinct(after)
    pairs, which, counts = np.unique(left * len(suffixes) + right, return_inverse=True, return_counts=True)
    common = np.argsort(-counts, kind="stable")[:FEW].tolist()
    affixes = {
        index: _affix(prefixes[pairs[index] // len(suffixes)].as_py(), suffixes[pairs[index] % len(suffixes)].as_py())
        for index in common
    }
    split = {index: _without_multiple(found) for index, (_, found) in affixes.items()}
    powers = np.array([split[index][1] if index in split else np.nan for index in range(len(pairs))])
    one_unit = len({unit for unit, _ in split.values()} - {""}) < 2  # 12B and 14K beside 8A and 9C are seats
    as_si_unit = len(prefixes) == 1 and not prefixes[0].as_py() and bool(matches(suffixes, r"^(?:\W[KM])?$").all())
    multiples = known.multiples if known else one_unit and _are_multiples(powers[which], sizes, as_si_unit)
    if multiples:
        affixes = {index: (sign * split[index][1], split[index][0]) for index, (sign, _) in affixes.items()}
    tally: Counter[str] = Counter()
    for index, (_, found) in affixes.items():
        tally[_singular(found)] += counts[index]
    if known:
        unit = known.unit
    else:
        # A currency sign is often typed only now and then. Any other unit must be the rule.
        ranked = [found for found, _ in tally.most_common()]
        best = ranked[1] if not ranked[0] and ranked[1:] and is_currency(ranked[1]) else ranked[0]
        unit = next(found for _, found in affixes.values() if _singular(found) == best)
    allowed = {_singular(unit)} if SCALES.fullmatch(unit) else {_singular(unit), ""}
    factors = np.full(len(pairs), np.nan)
    for index, (factor, found) in affixes.items():
        if _singular(found) in allowed:
            factors[index] = factor
    bare_zeros = np.isin(which, [index for index, (_, found) in affixes.items() if not found]) & (sizes == 0)
    return np.where(bare_zeros, 1.0, factors[which]), unit, multiples


def _without_multiple(unit: str) -> tuple[str, float]:
    """'$M' as '$' and a million."""
    found = MULTIPLIED.fullmatch(unit)
    return (found[1] or found[3] or "", spellings.MULTIPLES[found[2]]) if found else (unit, 1.0)


def _are_multiples(powers: Array, sizes: Array, as_si_unit: bool) -> bool:
    """One letter on every cell is a unit: 300K. It multiplies beside another, or beside far larger bare numbers.

    Bare numbers say nothing if the letter follows a space, as kelvin and molar do.
    """
    lettered, bare = powers > 1, (powers == 1) & (not as_si_unit)
    if not lettered.any():
        return False
    several = np.ptp(powers[lettered]) > 0
    return bool(several or (bare.any() and _is_nearer(sizes[lettered].min(), powers[lettered][0], sizes[bare].max())))


def _affix(before: str, after: str) -> tuple[float, str]:
    """The sign and the unit in what stands around a cell's digits."""
    minus = f"[{spellings.MINUS}]"  # after a decimal mark, as in 20.-, it stands for no cents
    signs = len(re.findall(rf"{minus}|\(", before)) + bool(re.fullmatch(rf"\s*{minus}\W*", after))
    if signs > 1 or before.count("(") + after.count("(") != after.count(")"):
        return np.nan, ""
    if re.fullmatch(f"⁻?{spellings.SUPERSCRIPT}+", after):  # a power or a footnote, but no unit
        return np.nan, ""
    unit = re.sub(rf"""{minus}|[+＋('="]""", "", before) + re.sub(rf"^[.,]?\s*{minus}|^\.", "", after)
    if "(" in before:
        unit = unit.replace(")", "", 1)
    if before.startswith("="):
        unit = unit.removesuffix('"')
    return -1.0 if signs else 1.0, unit.strip(spellings.SPACES).replace("％", "%")


def _singular(unit: str) -> str:
    """The same for each spelling of a unit. Case matters in a short one, and where it tells mPa from MPa."""
    unit = "".join(unicodedata.normalize("NFKC", unit).split()).replace("L", "l")
    return re.sub("(?<!m)m(?=[A-Z])", "milli", unit).lower().removesuffix("s") if len(unit) > 2 else unit


def same_unit(one: str, other: str) -> bool:
    return _singular(one) == _singular(other)


def is_currency(unit: str) -> bool:
    return bool(re.fullmatch(spellings.CURRENCY, unit, re.I))
