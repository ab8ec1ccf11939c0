import json
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest
from click.testing import CliRunner

import linreg
from linreg.analysis import sweeps
from linreg.cli.commands import main
from linreg.player.sweep_scene import sweep_scene
from linreg.session.session import Session
from tests.tables import file_of, houses


def table():
    rng, frame = np.random.default_rng(7), houses(50)
    frame["price"] += 0.03 * (frame["area"] - 90) ** 2
    return frame.assign(luck=rng.normal(size=50).round(2), fate=rng.normal(size=50).round(2)).round(2)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table().to_csv("houses.csv", index=False)


def fit(*arguments):
    return CliRunner().invoke(main, ["fit", "houses.csv", "--target", "price", *arguments], catch_exceptions=False)


@pytest.mark.parametrize("setting", sweeps.TUNABLE)
def test_tune_makes_the_pages_choice_and_says_which(setting):
    session = Session()
    session.open_file(file_of(table()))
    session.change(target="price", holdout=0.2)
    session.use_all_columns()
    scene = sweep_scene(sweeps.sweep_of(session.pipeline, session.recipe, setting), session.recipe)["sweep"]
    best = scene["frames"][scene["best"]]
    session.change(**best["changes"])

    found = json.loads(fit("--tune", setting, "--holdout", "0.2", "--json").stdout)
    assert list(found["coefficients"].values()) == pytest.approx(session.analysis().problem.exact.coef)
    (note,) = [note for note in found["notes"] if note.startswith("Tuning chose")]
    assert best["value"] in note and not any("Ignored" in note for note in found["notes"])


def test_the_curve_is_found_and_a_degree_that_was_given_is_said_to_be_ignored():
    text = fit("--tune", "degree", "--degree", "5").stdout
    assert "Tuning chose degree 2." in text and "Ignored --degree, since --tune chooses it." in text


def test_chosen_features_get_a_warning_on_their_p_values_in_every_output():
    text = fit("--tune", "features", "--degree", "2", "--save", "a.xlsx", "--save", "a.html").stdout
    assert text.count("p-values are too small") == 1 and "× luck" not in text
    assert "p-values are too small" in Path("a.html").read_text(encoding="utf-8")
    with ZipFile("a.xlsx") as workbook:
        assert any(b"p-values are too small" in workbook.read(name) for name in workbook.namelist())
    assert "p-values are too small" not in fit().stdout


def test_python_tunes_as_the_command_line_does():
    result = linreg.fit(table(), "price", tune="degree")
    assert "Tuning chose degree 2." in str(result) and "area²" in result.coefficients.index
    with pytest.raises(ValueError, match="choices are 'degree', 'ridge', 'lasso' and 'features'"):
        linreg.fit(table(), "price", tune="rows")


def test_one_feature_leaves_nothing_to_choose():
    result = fit("--tune", "features", "--feature", "area")
    assert result.exit_code == 2 and "only one feature" in result.stderr


def test_a_sweep_that_does_not_suit_the_data_is_refused_and_no_other_is_saved():
    result = fit("--feature", "town", "--save-sweep", "degree", "sweep.html")
    assert result.exit_code == 2 and "no degree to choose" in result.stderr and not Path("sweep.html").exists()
