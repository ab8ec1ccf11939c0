"""The examples in the docs are run. A `csv` block is the file that the text before it names last."""

import doctest
import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from linreg import limits
from linreg.analysis import File
from linreg.cli.commands import fit, main
from linreg.session.lessons import read_lesson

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


def test_the_stated_limits_are_those_in_the_code(page):
    stated = {
        name: int(value.replace(",", "")) for value, name in re.findall(r"\| ([\d,]+) \| `(\w+)` \|", page("limits.md"))
    }
    assert stated == {name: value for name, value in vars(limits).items() if name.isupper()}


def test_the_example_lesson_opens(page):
    (example,) = re.findall(r"```toml\n(.*?)```", page("teaching.md"), re.DOTALL)
    lesson = read_lesson(File("lesson.toml", example.encode()))
    assert lesson.recipe.method.rate == 1.8 and not lesson.notes


def test_every_link_between_the_docs_leads_somewhere():
    for path in [DOCS.parent / "README.md", *DOCS.glob("*.md")]:
        for target in re.findall(r"\]\(([\w./-]+\.\w+)[#)]", path.read_text(encoding="utf-8")):
            assert (path.parent / target).exists(), f"{path.name}: {target}"
