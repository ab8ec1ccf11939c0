import base64
import gzip
import json
import os
import re
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from zipfile import ZipFile

import click
import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from click.testing import CliRunner

from linreg.cli.commands import main
from linreg.cli.flags import FLAGS
from linreg.recipe import PART_OF
from tests.awkward import TABLES
from tests.tables import houses

NAMED = ["--target", "price", "--feature", "area", "--feature", "age"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    houses().to_csv("houses.csv", index=False)


def fit(*arguments, status=0, file="houses.csv", charset="utf-8"):
    result = CliRunner(charset=charset).invoke(main, ["fit", file, *arguments], catch_exceptions=False)
    assert status is None or result.exit_code == status, result.output
    return result


def as_json(*arguments, **options):
    return json.loads(fit("--json", *arguments, **options).stdout, parse_constant=pytest.fail)


def test_json_agrees_with_statsmodels_and_a_clean_file_gets_no_notes():
    theirs = smf.ols("price ~ area + age", houses()).fit()
    assert as_json(*NAMED) == {
        "target": "price",
        "rows_used": 80,
        "intercept": pytest.approx(theirs.params.Intercept),
        "coefficients": pytest.approx(theirs.params[1:].to_dict()),
        "std_errors": pytest.approx(theirs.bse[1:].to_dict()),
        "intercept_std_error": pytest.approx(theirs.bse.Intercept),
        "r_squared": pytest.approx(theirs.rsquared),
        "status": "exact",
        "notes": [],
    }


def test_full_json_has_every_statistic():
    theirs = smf.ols("price ~ area + age", houses()).fit(cov_type="HC3", use_t=True)
    found = as_json(*NAMED, "--full", "--errors", "hc3")["statistics"]
    assert found["p"] == pytest.approx(theirs.pvalues[1:].to_dict(), rel=1e-8, abs=0)
    assert found["intercept"]["intervals"] == pytest.approx(theirs.conf_int().loc["Intercept"].tolist())
    assert found["f"] == pytest.approx(theirs.fvalue)


def test_guesses_are_said_and_missing_standard_errors_are_null_with_the_reason():
    found = as_json("--ridge", "2")
    assert found["std_errors"] == dict.fromkeys(["area", "age", "town: Hull", "town: York"])
    assert [note.split()[0] for note in found["notes"]] == ["Guessed", "Used", "There"]


def test_json_loads_no_library_that_it_does_not_need_and_help_not_even_the_reader():
    probe = (
        "import sys, atexit; atexit.register(lambda: print(*sys.modules)); from linreg.cli.commands import main; main()"
    )
    heavy = {"pandas", "plotly", "streamlit", "scipy", "xlsxwriter"}
    for arguments, unwanted in ((["houses.csv", "--json"], heavy), (["--help"], heavy | {"pyarrow"})):
        environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
        printed = subprocess.check_output([sys.executable, "-c", probe, "fit", *arguments], env=environment)
        assert not unwanted & set(printed.splitlines()[-1].decode().split())


def test_a_diverged_run_exits_with_1_and_names_the_flags_that_mend_it():
    found = as_json("--method", "batch", "--rate", "9", status=1)
    assert found["status"] == "diverged"
    rate = next(note for note in found["notes"] if note.startswith("Diverged")).split("--rate ")[1].strip("]")
    assert as_json("--method", "batch", "--rate", rate)["status"] == "converged"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--target", "cost"], "no column “cost”"),
        (["--log", "size"], "no column “size”"),
        (["--degree-of", "size", "2"], "no column “size”"),
        (["--degree-of", "age", "0"], "at least 1"),
        (["--degree", "99"], "degree"),
        (["--save", "fit.pdf"], "must end in"),
        (["--save", "nowhere/fit.csv"], "no folder"),
        (["--save-history", "steps.csv"], "--method batch"),
        (["--save-predictions", "new.csv"], "nothing to predict"),
    ],
)
def test_a_refusal_exits_with_2_and_prints_only_to_standard_error(arguments, cause):
    result = fit("--json", *arguments, status=2)
    assert cause in result.stderr and not result.stdout
    assert [path.name for path in Path().iterdir()] == ["houses.csv"]


def test_the_summary_is_safe_on_a_terminal_that_cannot_show_a_name():
    houses().set_axis(["面积", "a\x1b[2Jb\x07", "town", "Größe"], axis=1).to_csv("odd.csv", index=False)
    printed = fit("--target", "Größe", file="odd.csv", charset="cp1252").stdout
    assert "Größe = " in printed and "\\u9762\\u79ef" in printed
    assert all(line.isprintable() for line in printed.split("\n"))


def test_predictions_are_printed_given_as_json_and_saved():
    Path("new.csv").write_text("area,age\n80,10\n500,20\n")
    expected = smf.ols("price ~ area + age", houses()).fit().predict(pd.read_csv("new.csv")).tolist()
    arguments = [*NAMED, "--predict", "new.csv"]
    rows = as_json(*arguments, "--save-predictions", "out.csv")["predictions"]
    assert [row["value"] for row in rows] == pytest.approx(expected)
    assert [bool(row["remark"]) for row in rows] == [False, True]
    assert pd.read_csv("out.csv")["Predicted price"].tolist() == pytest.approx(expected)
    assert f"{expected[0]:.5g}" in fit(*arguments).stdout


def test_each_kind_of_file_is_saved():
    saves = [word for name in ("a.XLSX", "a.csv", "a.html", "a.zip") for word in ("--save", name)]
    saves += ["--save-sweep", "rate", "sweep.html"]
    fit("--method", "batch", "--steps", "7", *saves, "--save-history", "steps.csv", "--save-race", "race.html")
    assert len(pd.read_excel("a.XLSX", "Rows", engine="openpyxl")) == len(pd.read_csv("a.csv")) == 80
    assert len(pd.read_csv("steps.csv")) == 8
    assert set(ZipFile("a.zip").namelist()) == {"data.csv", "fit_numpy.py", "fit_sklearn.py", "fit_tensorflow.py"}
    for name, mode in [("a.html", "run"), ("race.html", "race"), ("sweep.html", "sweep")]:
        packed = re.search(rb'id="content"[^>]*>([^<]*)', Path(name).read_bytes())[1]
        assert json.loads(gzip.decompress(base64.b64decode(packed)))["scene"]["mode"] == mode


def test_saving_refuses_to_overwrite_an_input_under_any_name():
    before = Path("houses.csv").read_bytes()
    Path("alias.csv").hardlink_to("houses.csv")
    Path("new.csv").write_bytes(before)
    for name in ("houses.csv", str(Path("houses.csv").resolve()), "alias.csv", "new.csv"):
        assert "is the input" in fit("--predict", "new.csv", "--save", name, status=2).stderr
        assert Path(name).read_bytes() == before


def test_a_save_that_fails_halfway_leaves_the_old_file(monkeypatch):
    def disk_fills(path, content):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    Path("old.csv").write_text("precious")
    monkeypatch.setattr(Path, "write_bytes", disk_fills)
    assert "No space left" in fit("--save", "old.csv", status=2).stderr
    assert Path("old.csv").read_text() == "precious"
    assert sorted(path.name for path in Path().iterdir()) == ["houses.csv", "old.csv"]


def test_every_setting_of_a_files_fit_has_a_flag():
    parts = ("reading", "second_reading", "edits", "model", "method", "report")
    # --tune is what sets `chosen_from`.
    assert set(FLAGS) == {name for name, part in PART_OF.items() if part in parts} - {"chosen_from"} | {"tune"}


@pytest.mark.parametrize("name", TABLES)
def test_an_awkward_table_gives_a_result_or_a_refusal_and_never_nan(name):
    Path("table.csv").write_text(TABLES[name], encoding="utf-8")
    saves = ["--save", "a.xlsx", "--save", "a.csv", "--save", "a.html", "--save", "a.zip"]
    for more in (saves, ["--degree", "2", "--errors", "hc3"], ["--no-intercept", "--ridge", "1", "--method", "sgd"]):
        result = fit("--predict", "table.csv", *more, file="table.csv", status=None)
        assert not {"nan", "inf"} & set(result.output.lower().split())
        if result.exit_code != 2:
            found = as_json("--full", "--predict", "table.csv", *more, file="table.csv")
            assert np.isfinite([*found["coefficients"].values()]).all()


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (
            "--rule adam --rate 0.1",
            "--rule and --rate, since the closed form takes no steps. [Use them: --method batch]",
        ),
        ("--method batch --seed 0", "--seed"),
        ("--method sgd --batch-size 8", "--method minibatch"),
        ("--method batch --no-intercept --start-intercept 1", "no intercept"),
        ("--drop-row 5 --drop-row 99", "for row 99,"),
        ("--feature town --degree-of town 2", "no powers"),
        ("--degree-of price 2", "not a feature"),
        ("--degree 2 --degree-of area 1 --degree-of age 3", "--degree,"),
        ("--standardize-penalty", "no --ridge"),
        ("--sheet Prices --skip-hidden --separator comma", "--sheet and --skip-hidden, since the file is not"),
        ("--holdout 0.001", "none of the 80 rows"),
        ("--method minibatch --seed 1 --batch-size 8 --drop-row 5 --degree 2 --degree-of AGE 3 --log area", None),
    ],
)
def test_a_flag_that_changes_nothing_gets_a_note(arguments, said):
    notes = [note for note in as_json(*NAMED, *arguments.split())["notes"] if note.startswith("Ignored")]
    assert [said in note for note in notes] == ([True] if said else [])


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("redirection", ["> /dev/full", ">&-", "> /dev/full 2>&1", ""])
def test_an_output_that_cannot_be_written_exits_with_2(redirection):
    reader, writer = os.pipe()
    os.close(reader)
    command = ["sh", "-c", f'"$0" -m linreg fit houses.csv --json {redirection}', sys.executable]
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    result = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, env=environment, text=True)
    os.close(writer)
    assert result.returncode == 2
    assert result.stderr.count("\n") == result.stderr.count("could not be printed") == ("2>&1" not in redirection)


def test_two_exports_with_one_path_are_refused_before_either_is_written():
    assert "named twice" in fit("--save", "out.csv", "--save-history", "./out.csv", status=2).stderr
    assert not Path("out.csv").exists()


def test_a_guess_about_the_second_file_names_the_flag_that_overrules_it():
    Path("first.csv").write_text("x;y\n1.000,5;1.000,5\n2.000;2.000\n500;500\n")
    Path("second.csv").write_text("x,z\n1.250,0.5\n")
    guessed = as_json("--predict", "second.csv", file="first.csv")
    assert guessed["predictions"][0]["value"] == pytest.approx(1.25)
    assert any("--predict-type x decimal-comma" in note for note in guessed["notes"])
    told = as_json("--predict", "second.csv", "--predict-type", "x", "decimal-comma", file="first.csv")
    assert told["predictions"][0]["value"] == pytest.approx(1250)


def test_on_windows_a_star_stays_a_mark_and_is_not_the_folders_files(monkeypatch, capsys):
    Path("marked.csv").write_text("x,y\n1,2\n2,5\n3,*\n4,9\n")
    monkeypatch.setattr(click.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr(sys, "argv", ["linreg", "fit", "marked.csv", "--json", "--missing", "*"])
    with pytest.raises(SystemExit, match="0"):
        main()
    assert json.loads(capsys.readouterr().out)["rows_used"] == 3
