"""What surrounds a run of descent: its automatic choices, when it stops, its history and its verdict."""
