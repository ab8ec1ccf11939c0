"""A column's cells in, its values out: numbers, dates or levels."""
