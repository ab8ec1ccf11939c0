"""Three short scripts that repeat a fit without linreg. The functions here return lines of Python.

`fits` puts each script together: its `data`, the `columns` that it works on, and the method.
"""

from linreg.export.scripts.fits import scripts
from linreg.export.scripts.polynomials import stored_coordinates

__all__ = ["scripts", "stored_coordinates"]
