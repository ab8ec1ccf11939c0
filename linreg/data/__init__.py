"""From a file to a table: bytes -> grid of cells -> the table's place in it -> typed columns."""

from linreg.data.cell_text import cell_texts, read_cell
from linreg.data.edits import apply_edits
from linreg.data.reader import read_bytes, read_table
from linreg.data.table import Column, Table, from_arrays

__all__ = ["Column", "Table", "apply_edits", "cell_texts", "from_arrays", "read_bytes", "read_cell", "read_table"]
