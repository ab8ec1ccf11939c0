"""The scenes that the player plays. Its JavaScript and styles are in `web/`."""
