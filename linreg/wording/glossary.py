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
    "rule": (
        "How the slope of the loss becomes a step. **Momentum** keeps some of the last step's speed, and **Adam** "
        "gives each coefficient a step length of its own."
    ),
    "batch_size": "How many rows each step looks at.",
    "intercept": "The prediction where every feature is zero. Without it, the line must pass through the origin.",
    "confidence": "How often an interval that is made in this way holds the true value.",
    "usual_race": (
        "What the runs differ in: how many rows each step looks at, how long a step is, how the slope of the loss "
        "becomes a step, or whether the features are first put on one scale."
    ),
    "clock": "What runs are timed in. A step on a few rows is cheap, so **Rows processed** is the fairer test.",
    "tune": (
        "The fit is worked out at every value of one setting. **Ridge λ** and **Lasso λ** are prices on large "
        "coefficients, **Features** adds one column at a time, and **Rows** asks whether more data would help. "
        "**New noise** and **Resampling** show how much the fit would change with other data."
    ),
}

# By what the player calls them.
PLAYER = {
    "run": "The line that descent has reached so far. Its thin spikes are the residuals: how far it misses each point.",
    "exact": "The least-squares line. No other misses the points by less.",
    "truth": "The line that this data was made from, before noise was added.",
    "held": "The hollow points are kept out of the fit. Their loss, the dotted curve, tells how well it predicts.",
    "loss": "How badly the line misses. MSE is the mean of the squared residuals, and the loss J is half of it.",
    "map": "The loss of every possible fit, seen from above. Descent walks downhill to the best one.",
    "coefficients": "Each feature's part in the fit, with a tick where the best fit has it.",
    "quality": (
        "R² is the share of the variation in y that this fit accounts for, and 1 is perfect. "
        "r is the correlation of x and y, from −1 to 1."
    ),
}

# By a table's heading, less any confidence level in front of it.
HEADINGS = {
    "Estimate": "The coefficient: how much higher the target is where this term is 1 higher, and the others are alike.",
    "Std. error": "How far the estimate would typically move with another sample of the same size.",
    "t": "The estimate divided by its standard error. Beyond about ±2, chance is a poor explanation.",
    "p": "How often chance alone would give an effect this large, if there were really none.",
    "low": "The lower end of the confidence interval: the values of the coefficient that agree with the data.",
    "high": "The upper end of the confidence interval: the values of the coefficient that agree with the data.",
    "Standardised": "The coefficient in standard deviations of the term and the target, to compare terms by.",
    "VIF": "How much the other terms overlap with this one. 1 is not at all, and above 10 they are hard to tell apart.",
    "df": "Degrees of freedom: how many coefficients are tested together.",
    "Joint F": "How much worse the fit is without the feature, against the noise. Near 1, it adds nothing.",
    "Adjusted R²": "The share of the variation that the model accounts for, discounted for each term.",
    "Error on unseen rows": "How far off the model typically is for a row that it was not fitted to.",
    "AIC": "The misfit plus a price for each term. Less is better.",
    "Against the present": "Where one model contains the other, a small p says that the extra terms really help.",
    "Verdict": "How the run ended: converged on the exact answer, settled near it, was unfinished, or diverged.",
    "Rate": SETTINGS["rate"],
    "Rows to finish": "How many rows the run's steps had read by the time that it finished.",
    "Distance": "How far the run's predictions ended from the exact answer's, as a share of the target's spread.",
}

RESIDUAL_PLOTS = (
    "A residual is the actual value minus the fitted one. Look for a level band, with no bend or funnel.",
    "Residuals that follow a bell curve lie along the dashed line.",
    "Leverage is how unusual a row's features are, and Cook's distance how far the fit moves without it.",
)
