"""Numbers and long names as they are printed."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise
from os.path import commonprefix

_BRACKETED = re.compile(r"(?<!^ln)(?<!^√)(?<!^log₁₀) ?\([^()]*\)")  # but not a shape's own brackets


def number(value: float, digits: int = 4) -> str:
    """31,050, 45,370,000, −0.00123 or 4.1e13: at least `digits` significant digits. A dash if it is undefined."""
    if not math.isfinite(value):
        return "–"
    if value and not 1e-4 <= abs(value) < 10 ** max(12, digits):
        mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
        text = f"{Decimal(mantissa).normalize()}e{int(exponent)}"
    else:
        whole = len(f"{abs(value):.0f}") if abs(value) < 1e7 else 0
        text = f"{Decimal(f'{value + 0.0:.{max(digits, whole)}g}').normalize():,f}"
    return "−" + text[1:] if value < 0 else text


def percent(share: float) -> str:
    return f"{number(100 * share, 2)}%"


def short_names(names: Sequence[str], longest: int) -> list[str]:
    """Long names lose their bracketed parts, if that leaves them different, and then their middles.

    Names that would then look alike keep the part where they differ.
    """
    whole = [" ".join(name.split()) for name in names]
    bare = [name if len(name) <= longest else _BRACKETED.sub("", name) or name for name in whole]
    full = bare if len(set(bare)) == len(set(whole)) else whole
    # The end of a name is where its power or its level is.
    tail = longest // 3
    short = {name: name if len(name) <= longest else f"{name[: longest - tail - 1]}…{name[-tail:]}" for name in full}
    alike = defaultdict(list)
    for name, cut in short.items():
        alike[cut].append(name)
    for group in alike.values():
        if len(group) > 1:
            short |= _told_apart(sorted(group), longest)
    return [short[name] for name in full]


def _told_apart(names: list[str], longest: int) -> dict[str, str]:
    """Each of some sorted names, cut to its start and the part where it first differs from its nearest neighbour."""
    shared = [0, *(len(commonprefix(pair)) for pair in pairwise(names)), 0]  # noqa: RUF071
    head, room, found = longest // 4, longest - longest // 4 - 2, {}
    for place, name in enumerate(names):
        difference = max(shared[place : place + 2])
        start = max(min(difference - room // 2, len(name) - room), head)
        found[name] = f"{name[:head]}…{name[start : start + room]}{'…' if start + room < len(name) else ''}"
    return found
