"""A calculation written out so that a calculator, given the printed numbers, shows the printed result."""

from collections.abc import Callable, Sequence
from decimal import Context, Decimal, localcontext

from linreg.wording.numbers import number

DIGITS = 7
_MOST_DIGITS = 15


def worked_out(template: str, operands: Sequence[float], compute: Callable[..., Decimal], result: float) -> str:
    """'0.5 − 0.1 × (−2) = 0.7'. The operands get as many digits as it takes to give the true result's."""
    for digits in range(DIGITS, _MOST_DIGITS + 1):
        printed = [number(operand, digits) for operand in operands]
        with localcontext(Context(prec=40, traps=[])):
            calculated = float(compute(*map(_read, printed)))
        # A result halfway between two printed ones could be rounded either way.
        if {number(calculated * nudge, DIGITS) for nudge in (1 - 1e-14, 1 + 1e-14)} == {number(result, DIGITS)}:
            break
    first, *rest = printed
    bracketed = [f"({text})" if text.startswith("−") else text for text in rest]
    return f"{template.format(first, *bracketed)} = {number(calculated, DIGITS)}"


def _read(text: str) -> Decimal:
    """Under a context with no traps, the dash of an overflow is read as NaN."""
    return Decimal(text.replace(",", "").replace("−", "-"))
