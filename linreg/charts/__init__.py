"""Plotly figures, as plain dictionaries, and the scenes that the player in `player/` plays."""
