"""`python -m linreg` is the `linreg` command."""

from linreg.cli.commands import main

main(prog_name="linreg")
