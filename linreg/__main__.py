"""`python -m linreg` is the `linreg` command."""

from linreg.cli import main

main(prog_name="linreg")
