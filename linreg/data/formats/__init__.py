"""A file's bytes in, a grid of cells out: delimited text, workbooks and web pages."""
