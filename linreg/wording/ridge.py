"""What the path over λ has to say."""

import math

from linreg.analysis.outcome import Analysis
from linreg.notes import Note, Remedy
from linreg.stats import RidgePath
from linreg.wording.numbers import number


def best_ridge(analysis: Analysis, path: RidgePath) -> Note:
    """The λ that predicts unseen rows best, with a remedy that takes it unless it is in use."""
    model, plain = analysis.model, path.unpenalized_loo_rmse
    if not math.isfinite(path.best_loo_rmse):
        return Note("ridge", "There are too few rows to judge any λ by leaving one out.")
    if not path.best:
        text = f"No penalty improves on the leave-one-out error without one, {number(plain)}."
        return Note("ridge", text, remedies=(Remedy("Use λ = 0", {"ridge": 0.0}),) if model.ridge else ())
    best = number(path.best)
    against = f", against {number(plain)} without a penalty" if math.isfinite(plain) else ""
    text = f"The leave-one-out error is least at λ = {best}: {number(path.best_loo_rmse)}{against}."
    if model.standardize_penalty and model.ridge == path.best:
        return Note("ridge", f"{text} That λ is in use.")
    remedy = Remedy(f"Use λ = {best}", {"ridge": path.best, "standardize_penalty": True})
    return Note("ridge", text, remedies=(remedy,))
