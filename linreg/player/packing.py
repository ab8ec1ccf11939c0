"""Arrays on their way to the browser."""

import base64

import numpy as np
from numpy.typing import ArrayLike

from linreg.charts.style import Json


def packed(values: ArrayLike) -> Json:
    """A matrix for the player. A vector is one column."""
    array = np.ascontiguousarray(values, dtype="<f8")
    columns = array.shape[1] if array.ndim == 2 else 1
    return {"rows": len(array), "columns": columns, "base64": base64.b64encode(array.tobytes()).decode()}
