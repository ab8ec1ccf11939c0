"""A figure as an object of Plotly's own, which is drawn without linreg's JavaScript."""

import numpy as np
from numpy.typing import ArrayLike, NDArray
from plotly.graph_objects import Figure

from linreg.charts.style import MILLISECONDS, Json
from linreg.data.table import datetimes


def plotly_figure(drawn: Json) -> Figure:
    figure = Figure(drawn).update_layout(template="plotly_white")
    if figure.layout.xaxis.type == "date":
        # Plotly would move a date given as a number into the browser's time zone.
        figure.layout.xaxis.range = _dates(figure.layout.xaxis.range).astype(str).tolist()
        for trace in figure.data:
            trace.x = _dates(trace.x)
    return figure


def _dates(milliseconds: ArrayLike) -> NDArray[np.datetime64]:
    return datetimes(np.asarray(milliseconds) / MILLISECONDS)
