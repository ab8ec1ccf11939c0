"""A table in, a design matrix out: the model's terms, the rows that it uses, and a first guess at its columns."""

from linreg.model.design import Design, build_design
from linreg.model.terms import Term

__all__ = ["Design", "Term", "build_design"]
