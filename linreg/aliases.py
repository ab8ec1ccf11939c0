"""Short names for the types that every layer uses."""

from collections.abc import Callable
from typing import Literal

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Mask = NDArray[np.bool_]
Indices = NDArray[np.intp]  # places in an array, from 0
RowNumbers = NDArray[np.int64]  # rows of a table, numbered as in its file

Progress = Callable[[int, int], object]  # called with (done, most). It may raise, to abandon the work


Errors = Literal["classical", "hc3", "newey-west"]
