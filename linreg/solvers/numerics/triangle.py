"""The pass over the rows: the triangle R of the matrix M = [1 U y], for which RᵀR = MᵀM.

The fast way to R is to add up the Gram matrix MᵀM, preconditioned if need be, and take its Cholesky triangle.
Small data, and any whose Gram matrix cannot keep the digits, goes by QR.
"""

import numpy as np

from linreg.aliases import Array, Indices
from linreg.solvers.closed_form import qr_triangle
from linreg.solvers.numerics.gram import Gram, Preconditioner
from linreg.solvers.numerics.working_rows import WorkingRows

FEWEST_SAMPLED = 2000  # rows. Where that is much of the data, a second pass costs no more than a sample


def triangle(data: WorkingRows, gram: Gram | None = None) -> Array:
    """`gram` is that of these rows, if it is at hand."""
    if data.small or data.row_count < data.columns:
        return _by_qr(data)
    gram = gram or _gram(data, _from_sample(data))
    if gram.in_range and not gram.keeps_digits:  # the sample missed something, which all the rows now show
        gram = _gram(data, gram.new_preconditioner())
    return gram.triangle() if gram.in_range and gram.keeps_digits else _by_qr(data)


def grams_by_group(data: WorkingRows, groups: Indices, count: int) -> list[Gram]:
    """One for each group of rows. Sorting a block at a time is far faster than picking each group from all the rows."""
    size, preconditioner = max(64_000 // data.columns, 2056), _from_sample(data)
    spans = [slice(start, min(start + size, data.row_count)) for start in range(0, data.row_count, size)]
    sums, groups = np.zeros((count, data.columns, data.columns)), groups.astype(np.min_scalar_type(count))
    for rows, block in zip(spans, data.blocks(spans), strict=True):
        if preconditioner:
            preconditioner.apply(block)
        order = np.argsort(groups[rows], kind="stable")
        in_order = block.take(order, axis=0) if block.flags.c_contiguous else block.T.take(order, axis=1).T
        ends = np.bincount(groups[rows], minlength=count).cumsum()
        for total, start, end in zip(sums, [0, *ends], ends, strict=False):
            total += in_order[start:end].T @ in_order[start:end]
    return [Gram(total, preconditioner) for total in sums]


def _gram(data: WorkingRows, preconditioner: Preconditioner | None) -> Gram:
    total = np.zeros((data.columns, data.columns))
    for block in data.blocks():
        if preconditioner:
            preconditioner.apply(block)
        total += block.T @ block
    return Gram(total, preconditioner)


def _from_sample(data: WorkingRows) -> Preconditioner | None:
    """What some evenly spread rows show to be needed. It is only a guess, which the whole Gram matrix checks."""
    step = max(data.row_count // max(8 * data.columns, FEWEST_SAMPLED), 8)
    if data.row_count // step < max(3 * data.columns, FEWEST_SAMPLED):
        return None
    rows = np.arange(0, data.row_count, step)
    total = _gram(data.only(rows), None).matrix
    unseen = np.flatnonzero(total.diagonal() == 0)  # such as the indicator of a rare level
    total[unseen, unseen] = 1
    sample = Gram(total, None)
    if not sample.in_range or sample.keeps_digits:
        return None
    # By chance alone, a sample's least eigenvalue is this much too small (Marchenko and Pastur).
    return sample.new_preconditioner(allowance=(1 - (data.columns / len(rows)) ** 0.5) ** -2)


def _by_qr(data: WorkingRows) -> Array:
    # The triangle of some rows stands for those rows, so triangles can be stacked and reduced again.
    stack: list[Array] = []
    for block in data.blocks():
        if len(stack) == 8:
            stack = [qr_triangle(np.vstack(stack))]
        stack.append(qr_triangle(block))
    return stack[0] if len(stack) == 1 else qr_triangle(np.vstack(stack))
