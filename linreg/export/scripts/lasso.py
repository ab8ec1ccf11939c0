"""The exact lasso, as the exported scripts work it out."""

from linreg.analysis import Analysis
from linreg.export.scripts.polynomials import condition

SLOW_CONDITION = 30  # above which scikit-learn's coordinate descent may not arrive

_SIGNS = '''
def lasso_signs(A, y, price):
    """Which θ are not zero, and their signs. Start with a huge multiple of the penalty, and lower it to 1."""
    rows = np.linalg.qr(np.column_stack([A, y]), mode="r")  # a few rows with the same squared errors
    A, y = rows[:, :-1], rows[:, -1]
    signs, level = np.zeros(len(price)), np.inf
    rounding = {tolerance} * np.linalg.norm(A, axis=0) * np.linalg.norm(y)
    while True:
        # While the same θ are kept, they and the errors' pull on the others change linearly with the level.
        kept = (signs != 0) | (price == 0)
        Q, R = np.linalg.qr(A[:, kept])
        drift = np.linalg.solve(R.T, (signs * price)[kept])
        theta, slope = np.zeros((2, len(price)))
        theta[kept], slope[kept] = np.linalg.solve(R, y @ Q), np.linalg.solve(R, drift)
        pull, growth = (y - Q @ (y @ Q)) @ A, (Q @ drift) @ A
        with np.errstate(all="ignore"):
            joins = np.abs(pull) / np.maximum(price - np.sign(pull) * growth, 0)
            leaves = np.abs(theta) / np.maximum(-signs * slope, 0)
        changes = np.where(kept, np.where(signs * theta < 0, leaves, 0), np.where(np.abs(pull) > rounding, joins, 0))
        changes = np.minimum(changes, level)
        j = np.argmax(changes >= (1 - 1e-12) * changes.max())
        if (level := changes[j]) <= 1 + 1e-12:
            return signs
        signs[j] = 0 if kept[j] else np.sign(pull[j])
'''


def exact(analysis: Analysis, before: list[str], tensorflow: bool) -> list[list[str]]:
    """Blocks of code that find `theta` from A, y and `price`. `before` has any code that adds ridge's rows."""
    pinv = "linalg.pinv(A[:, kept], rcond=1e-15)"
    work = [
        *before,
        "signs = lasso_signs(A, y, n * price)",
        "kept = (signs != 0) | (price == 0)",
        "# For those, the errors' pull Aᵀ(y − Aθ) / n balances the penalty's, which is price × sign.",
        f"inverse = tf.{pinv}.numpy()" if tensorflow else f"inverse = np.{pinv}",
        "theta = np.zeros(len(price))",
        "theta[kept] = inverse @ (y - n * (price * signs)[kept] @ inverse)",
    ]
    return [[_SIGNS.format(tolerance=1e-14 if analysis.problem.factor.full_rank else 1e-12)], work]


def needs_a_start(analysis: Analysis) -> bool:
    """Whether scikit-learn by itself might stop short, or choose otherwise among answers that are equally good."""
    return not analysis.problem.factor.full_rank or condition(analysis) > SLOW_CONDITION


def estimator(analysis: Analysis) -> tuple[str, list[str]]:
    """scikit-learn's class, and its options."""
    ridge, lasso = analysis.problem.penalty.ridge, analysis.problem.penalty.lasso
    options = ["warm_start=True"] if needs_a_start(analysis) else ["tol=1e-14", "max_iter=100_000"]
    if not ridge:
        return "Lasso", [f"alpha={lasso!r}", *options]
    alpha = f"{lasso!r} + {ridge!r} / n"
    return "ElasticNet", [f"alpha={alpha}", f"l1_ratio={lasso!r} / ({alpha})", *options]
