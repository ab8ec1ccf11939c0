"""The axes of the loss curve, linear and logarithmic. They are fixed for the whole run."""

import numpy as np

from linreg.charts.style import Json, axis, log_ticks, padded
from linreg.player.playback import Playback

_LONG_RUN = 1_000  # beyond this, a linear clock would squeeze all that happens into its first pixels


def loss_panel(playback: Playback, clock: str) -> Json:
    losses = np.concatenate([part for path in playback.paths for part in (path.loss, path.held) if part is not None])
    start = max(path.loss[0] for path in playback.paths) or playback.analysis.training.spread**2
    end = max(playback.end, 1)
    if end > _LONG_RUN:
        first = min(path.stride for path in playback.paths)
        across = axis(f"{clock} (log scale)", np.log10([0.6 * first, 1.15 * end]).tolist(), **log_ticks(end / first))
    else:
        across = axis(clock, padded(0, end, 0.02), **({"dtick": 1} if end < 8 else {}))

    # A diverging run leaves by the top, rather than flattening everything else.
    top = min(losses.max(), 4 * start) or start
    log_top = min(losses.max(), 1e4 * start) or start
    floor = max(min(losses.min(), playback.analysis.problem.exact.loss), 1e-16 * log_top, 1e-300)
    decades = padded(np.log10(floor), np.log10(max(log_top, 2 * floor)))
    return {
        "linear": {"xaxis": across, "yaxis": axis("loss J", padded(0, top), nticks=5)},
        "log": {"xaxis": across, "yaxis": axis("loss J", decades, **log_ticks(log_top / floor))},
    }
