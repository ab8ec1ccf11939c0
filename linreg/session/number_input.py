"""Numbers as people type them into a box, and as the box shows them again."""

import re

from linreg.notes import Refusal, quoted


def read_number(text: str) -> float:
    """0.1, 0,1, 1e-9 or 1,000,000. Only 1,234 could be either kind of comma, and is refused."""
    plain = text.strip().replace("−", "-").replace("_", "")
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", plain):
        raise Refusal(f"{quoted(text)} could be {plain.replace(',', '')} or {plain.replace(',', '.')}. Type one.")
    grouped = re.fullmatch(r"[-+]?[1-9]\d{0,2}([, ]\d{3})+(\.\d*)?", plain)
    try:
        return float(re.sub("[, ]", "", plain) if grouped else plain.replace(",", "."))
    except ValueError:
        raise Refusal(f"{quoted(text)} is not a number.") from None


def read_whole(text: str) -> int:
    """500, 10,000, 10.000 or 1e6."""
    grouped = re.fullmatch(r"[1-9]\d{0,2}([,. ]\d{3})+", text.strip())
    value = read_number(re.sub("[,. ]", "", text) if grouped else text)
    if not value.is_integer():
        raise Refusal(f"{quoted(text)} is not a whole number.")
    return int(value)


def read_numbers(text: str) -> tuple[float, ...]:
    """'0.5, 1, 2.2', '0,5; 1' or '1,2,3'. A lone comma between digits is a decimal comma."""
    parts = re.split(r"\s*;\s*|,?\s+", text.strip(" ,;[]()"))
    if len(parts) == 1 and not re.fullmatch(r"[-−+]?\d+,\d+", parts[0]):
        parts = parts[0].split(",")
    return tuple(read_number(part) for part in parts if part)


def shown(value: float | tuple[float, ...] | None) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(shown, value))
    return "" if value is None else re.sub(r"e\+?(-?)0*", r"e\1", f"{value:.15g}")
