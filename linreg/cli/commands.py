"""The command line. It imports the heavy libraries only once it knows that it needs them."""

import gc
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, get_args

import click

from linreg.cli import flags, output
from linreg.disk import contents
from linreg.notes import Refusal
from linreg.recipe import Recipe, Tunable


class _Commands(click.Group):
    def main(self, *arguments: Any, **options: Any) -> Any:
        # On Windows, Click would replace a mark such as * or ? with the names of files.
        return super().main(*arguments, **options, windows_expand_args=False)


@click.group(cls=_Commands, invoke_without_command=True)
@click.version_option(package_name="linreg")
@click.pass_context
def main(context: click.Context) -> None:
    """See and do linear regression. With no command, this opens the app."""
    if context.invoked_subcommand is None:
        context.invoke(app)


@main.command()
@click.option("--port", type=click.IntRange(1, 65535), help="The port. [default: the first free one from 8501]")
@click.option("--host", metavar="ADDRESS", help="Serve other computers too, e.g. 0.0.0.0. There is no login.")
@click.option("--allow-host", metavar="NAME", multiple=True, help="Answer only under these host names, and localhost.")
@click.option("--path", metavar="PREFIX", help="Serve under this path, behind a proxy.")
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
def app(port: int | None, host: str | None, allow_host: tuple[str, ...], path: str | None, no_browser: bool) -> None:
    """Open the app."""
    from linreg.ui import streamlit_internals
    from linreg.ui.addresses import LOOPBACK

    package = Path(__file__).parents[1]
    # A wheel carries the app inside the package; a checkout has it alongside.
    site = package / "site" if (package / "site").is_dir() else package.parent
    options = {"port": port, "address": host, "baseUrlPath": path, "headless": no_browser or None}
    arguments = [f"--server.{name}={value}" for name, value in options.items() if value is not None]
    if allow_host:
        arguments += [f"--server.allowedHosts={name}" for name in (*allow_host, *LOOPBACK, host) if name]
    elif host not in (None, *LOOPBACK):
        # A classroom reaches the server by names that cannot be known here.
        arguments.append("--server.allowedHosts=*")
    streamlit_internals.run(str(site / "app.py"), arguments)


_INPUT = click.Path(dir_okay=False, exists=True, path_type=Path)
_OUTPUT = click.Path(dir_okay=False, readable=False, path_type=Path)


@main.command()
@click.argument("file", type=_INPUT)
@flags.for_settings
@click.option("--predict", type=_INPUT, help="Predict for the rows of a second file.")
@click.option("--json", "as_json", is_flag=True, help="Print one object of JSON.")
@click.option("--full", is_flag=True, help="With --json, add every statistic and finding.")
@click.option("--save", type=_OUTPUT, multiple=True, help="Save an .xlsx, .csv, .html or .zip. May be repeated.")
@click.option("--save-history", type=_OUTPUT, help="Save the run's steps as a .csv.")
@click.option("--save-predictions", type=_OUTPUT, help="Save the predictions as a .csv.")
@click.option("--save-race", type=_OUTPUT, help="Save an .html in which the three kinds of descent race.")
@click.option(
    "--save-sweep",
    type=(click.Choice(get_args(Tunable), case_sensitive=False), _OUTPUT),
    metavar="SETTING FILE",
    help=f"Save an .html with a slider for one of: {', '.join(get_args(Tunable))}.",
)
def fit(file: Path, predict: Path | None, as_json: bool, full: bool, **options: Any) -> None:
    """Fit a model to the table in FILE.

    The exit status is 0 with a result, 1 for a diverged run, and 2 for a refusal or an output that cannot be written.
    """
    with ThreadPoolExecutor(1) as pool, _loading():
        raw = pool.submit(contents, file) if file.is_file() else None  # a pipe could keep Ctrl+C waiting
        from linreg import api
        from linreg.analysis import predictions, sweeps
        from linreg.analysis.pipeline import Pipeline
        from linreg.analysis.sources import file_at
        from linreg.export import formats, saving, terminal
        from linreg.wording.unused_settings import ignored

    swept, options["save_sweep"] = options["save_sweep"] or (None, None)
    asked = [("", path) for path in options.pop("save")]
    asked += [(kind, path) for kind in formats.BY_NAME_ONLY if (path := options.pop(f"save_{kind}"))]
    try:
        saves = [(path, formats.for_path(path, kind)) for kind, path in asked]
        saving.check_destinations([path for path, _ in saves], [*filter(None, [file, predict])])
        pipeline = Pipeline(file_at(file, raw.result() if raw else None))
        result = api.result_of(pipeline, flags.given(options), flags.SPELLING)
        second, notes = result.recipe.second_reading, [*result.guesses]
        if full and not as_json:
            notes.append(ignored("--full", "it applies only with --json"))
        if not predict and second != Recipe().second_reading:
            notes.append(ignored("the flags for a second file", "there is no --predict"))
        result = replace(result, guesses=tuple(notes))
        predicted = predictions.for_file(result.facts, file_at(predict), second.reading) if predict else None
        sweep = partial(sweeps.sweep_of, pipeline, result.recipe, swept) if swept else None
        for path, export in saves:
            with _progress(terminal.printable(path.name, terminal.encoding(sys.stderr))) as report:
                saving.save(path, result.exported(export, predicted, report, sweep))
        encoding = terminal.encoding(sys.stdout)
        output.print_result(result.as_json(full, predicted) if as_json else result.as_text(encoding, predicted))
    except KeyboardInterrupt:
        sys.exit(130)  # Click's own status for this is 1
    except Refusal as refusal:
        message = flags.SPELLING.with_remedies(str(refusal), refusal.remedies)
        output.print_error(terminal.printable(message, terminal.encoding(sys.stderr)))
        sys.exit(2)
    sys.exit(1 if result.facts.outcome.status == "diverged" else 0)


@contextmanager
def _loading() -> Iterator[None]:
    """Modules are never garbage, so Python is spared searching them: as they load, and again as it exits."""
    if "linreg.api" in sys.modules:
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


@contextmanager
def _progress(name: str) -> Iterator[Callable[[int, int], None]]:
    """A bar for someone who is watching. A pipe gets nothing."""
    with click.progressbar(length=100, label=f"Saving {name}", file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:
        yield lambda done, most: bar.update(100 * done // most - bar.pos)
        bar.update(100 - bar.pos)
