"""The examples in the docs are run. A `csv` block is the file that the text before it names last."""

import doctest
import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from linreg import limits
from linreg.analysis import File, Pipeline
from linreg.cli.commands import main
from linreg.session.lessons import built_in, read_lesson
from linreg.wording.verdicts import verdict

DOCS = Path(__file__).parents[1] / "docs"


def pages_with(text):
    return sorted(path.name for path in DOCS.glob("*.md") if text in path.read_text(encoding="utf-8"))


def sections(path):
    """A page's headings, as a link spells them."""
    headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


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


@pytest.mark.parametrize("name", pages_with("```pycon"))
def test_the_python_examples_print_what_they_show(page, name):
    examples = doctest.DocTestParser().get_doctest(page(name), {}, name, None, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert tried and not failed


@pytest.mark.parametrize("name", pages_with("```console"))
def test_the_commands_print_what_they_show(page, name):
    examples = re.findall(r"```console\n\$ linreg ([^\n]*)\n(.*?)```", page(name), re.DOTALL)
    assert examples
    for command, shown in examples:
        result = CliRunner().invoke(main, shlex.split(command), catch_exceptions=False)
        assert result.exit_code == 0, result.output
        assert doctest.OutputChecker().check_output(shown, result.stdout, doctest.ELLIPSIS), result.stdout


def test_the_first_demonstration_ends_as_it_says(page):
    text = page("teaching.md")
    (lesson,) = [each for each in built_in() if f'choose "{each.words.title}"' in text]
    shown = re.findall(r"^\| ([\d.]+) \| (.*) \|$", text, re.MULTILINE)
    assert shown
    for rate, sentence in shown:
        pipeline, recipe = Pipeline(), lesson.recipe.change(rate=float(rate))
        assert verdict(pipeline.fit(pipeline.analyse(recipe), recipe.method)).text == sentence


@pytest.mark.parametrize(("command", "pages"), [("fit", ["cli.md", "data.md"]), ("app", ["hosting.md"])])
def test_every_flag_is_documented(page, command, pages):
    flags = {flag for option in main.commands[command].params for flag in option.opts if flag.startswith("--")}
    assert flags <= set(re.findall(r"`(--[\w-]+)", "".join(map(page, pages))))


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
    for path in [DOCS.parent / "README.md", DOCS.parent / "CHANGELOG.md", *DOCS.glob("*.md")]:
        for file, section in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", path.read_text(encoding="utf-8")):
            target = path.parent / file if file else path
            assert target.exists(), f"{path.name}: {file}"
            assert not section or section in sections(target), f"{path.name}: {file}#{section}"
