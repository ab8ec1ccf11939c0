"""The examples in the docs are run. A `csv` block is the file that the text before it names last."""

import doctest
import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from linreg.cli import fit, main

DOCS = Path(__file__).parents[1] / "docs"


@pytest.fixture
def page(tmp_path, monkeypatch):
    """Gives a page's text, in a folder that holds its example files."""
    monkeypatch.chdir(tmp_path)

    def page(name):
        text = (DOCS / name).read_text(encoding="utf-8")
        for file, content in re.findall(r"`(\w+\.csv)`:\n\n```csv\n(.*?)```", text, re.DOTALL):
            Path(file).write_text(content, encoding="utf-8")
        return text

    return page


def test_the_python_examples_print_what_they_show(page):
    examples = doctest.DocTestParser().get_doctest(page("python.md"), {}, "python.md", None, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert tried and not failed


def test_the_commands_print_what_they_show(page):
    examples = re.findall(r"```console\n\$ linreg ([^\n]*)\n(.*?)```", page("cli.md"), re.DOTALL)
    assert examples
    for command, shown in examples:
        result = CliRunner().invoke(main, shlex.split(command), catch_exceptions=False)
        assert result.exit_code == 0, result.output
        assert doctest.OutputChecker().check_output(shown, result.stdout, doctest.ELLIPSIS), result.stdout


def test_every_flag_is_documented(page):
    flags = {flag for option in fit.params for flag in option.opts if flag.startswith("--")}
    assert flags <= set(re.findall(r"`(--[\w-]+)", page("cli.md")))
