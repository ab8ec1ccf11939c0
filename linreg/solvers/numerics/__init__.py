"""What makes the formulas exact and fast: the factor, working columns, dependence, refinement and scaling."""
