"""The command line. It imports the heavy libraries only once it knows that it needs them."""

import json
import math
import sys
from pathlib import Path
from typing import Any

import click

from linreg import flags
from linreg.notes import Refusal


@click.group(invoke_without_command=True)
@click.version_option(package_name="linreg")
@click.pass_context
def main(context: click.Context) -> None:
    """See and do linear regression. With no command, this opens the app."""
    if context.invoked_subcommand is None:
        context.invoke(app)


@main.command()
@click.option(
    "--port", type=click.IntRange(1, 65535), help="The port. [default: the first free one from 8501]"
)
@click.option("--host", metavar="ADDRESS", help="Serve other computers too, e.g. 0.0.0.0. There is no login.")
@click.option("--allow-host", metavar="NAME", multiple=True, help="Answer only under these host names.")
@click.option("--path", metavar="PREFIX", help="Serve under this path, behind a proxy.")
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
def app(
    port: int | None, host: str | None, allow_host: tuple[str, ...], path: str | None, no_browser: bool
) -> None:
    """Open the app."""
    from streamlit.web.cli import main as streamlit

    package = Path(__file__).parent
    # A wheel carries the app inside the package; a checkout has it alongside.
    site = package / "site" if (package / "site").is_dir() else package.parent
    options = {"port": port, "address": host, "baseUrlPath": path, "headless": no_browser or None}
    arguments = [f"--server.{name}={value}" for name, value in options.items() if value is not None]
    local = host in (None, "localhost", "127.0.0.1", "::1")
    # A classroom reaches the server by names that cannot be known here.
    arguments += [f"--server.allowedHosts={name}" for name in allow_host or (() if local else ("*",))]
    streamlit(["run", str(site / "app.py"), *arguments], prog_name="linreg")


@main.command()
@click.argument("file", type=click.Path(dir_okay=False, exists=True, path_type=Path))
@flags.for_settings
@click.option("--json", "as_json", is_flag=True, help="Print one object of JSON.")
def fit(file: Path, as_json: bool, **options: Any) -> None:
    """Fit a model to the table in FILE.

    The exit status is 0 with a result, 1 for a diverged run, and 2 for a refusal.
    """
    from linreg.analysis import equation
    from linreg.analysis.files import fit_file

    try:
        outcome, notes = fit_file(file, flags.recipe_of(options))
    except Refusal as refusal:
        click.echo(flags.with_remedies(str(refusal), refusal.remedies), err=True)
        sys.exit(2)
    texts = [flags.with_remedies(note.text, note.remedies) for note in notes]
    design = outcome.analysis.design
    if as_json:
        result = {
            "target": design.target,
            "rows_used": outcome.analysis.problem.rows,
            "intercept": outcome.intercept,
            "coefficients": dict(zip(design.names, outcome.coef.tolist(), strict=True)),
            "r_squared": outcome.r_squared if math.isfinite(outcome.r_squared) else None,
            "status": outcome.status,
            "notes": texts,
        }
        click.echo(json.dumps(result, allow_nan=False))
    else:
        click.echo("\n".join([equation.written(outcome.analysis, outcome.coef, outcome.intercept), *texts]))
    sys.exit(1 if outcome.status == "diverged" else 0)
