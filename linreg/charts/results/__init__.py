"""The figures of the Results page, which the exported web page shares."""
