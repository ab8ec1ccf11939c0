"""Where a table is in a grid: its header, its rows, and the totals and notes around it."""
