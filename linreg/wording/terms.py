"""Each term of art in a sentence or two, for someone who meets it here first."""

_ON_SCREEN = {"exact": "the line is", "hand": "drag the line to find"}


def introduction(method: str) -> str:
    """In Markdown."""
    what = _ON_SCREEN.get(method, "the moving line is searching for")
    return f"**linreg** shows linear regression: {what} the best fit to the points."


# By the name of a setting.
SETTINGS = {
    "rows": "How many points to make up. Each is one row of a table.",
    "noise": "How far the points scatter around the true line: the standard deviation σ of what is added to each y.",
    "target": "The column to predict.",
    "features": "The columns to predict it from.",
    "degree": "1 is a straight line, 2 a parabola, and each higher one allows another bend.",
    "penalty": "A price on large coefficients, which calms a fit that follows the noise. The lasso can drop features.",
    "method": (
        "How to find the line. **Closed form** works it out at once, by a formula. The next three are gradient "
        "descent, which improves a guess step by step: **Batch** looks at every row for each step, **Stochastic** at "
        "one, and **Mini-batch** at a few. **By hand** leaves it to you."
    ),
    "rate": "How long each step is. Too small a rate crawls, and too large a one overshoots and flies off.",
    "steps": "How many steps to take. Left empty, descent goes on until it arrives.",
    "scale": "Put every feature on the same scale first, which makes descent far quicker. The answer is the same.",
}

# By what the player calls them.
PLAYER = {
    "run": "The line that descent has reached so far. Its thin spikes are the residuals: how far it misses each point.",
    "exact": "The least-squares line. No other misses the points by less.",
    "truth": "The line that this data was made from, before noise was added.",
    "loss": "How badly the line misses. MSE is the mean of the squared residuals, and the loss J is half of it.",
    "map": "The loss of every possible fit, seen from above. Descent walks downhill to the best one.",
    "coefficients": "Each feature's part in the fit, with a tick where the best fit has it.",
    "quality": (
        "R² is the share of the variation in y that this fit accounts for, and 1 is perfect. "
        "r is the correlation of x and y, from −1 to 1."
    ),
}
