"""Problems that show in a fit's residuals. They are facts here, and `wording/findings.py` puts them into words.

A finding must be both unlikely to be chance and large enough to matter: the first keeps small clean tables
quiet, and the second huge ones. One flaw can pass for another, so each is judged with those before it put right:

    bad rows -> terms that the model lacks -> the noise's spread and streaks -> correlated columns
"""
