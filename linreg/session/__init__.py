"""One visitor's work, and the links and lesson files that hold it."""
