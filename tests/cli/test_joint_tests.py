import json

import pytest
import statsmodels.formula.api as smf
from click.testing import CliRunner
from openpyxl import load_workbook

from linreg.cli.commands import main
from tests.tables import houses


def test_a_feature_is_tested_with_its_products_in_every_output(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table = houses()
    table.to_csv("houses.csv", index=False)
    command = ["fit", "houses.csv", "--target", "price", "--product", "age", "town"]
    found = json.loads(CliRunner().invoke(main, [*command, "--json", "--full"]).stdout)["statistics"]
    full = smf.ols("price ~ area + age * town", table).fit()
    for name, rest in {"area": "age * town", "age": "area + town", "town": "area + age"}.items():
        f, p, df = full.compare_f_test(smf.ols(f"price ~ {rest}", table).fit())
        assert found["terms"][name] == pytest.approx({"df": df, "f": f, "p": p}, rel=1e-8, abs=0)
    keys = ["aic", "bic", "ss_regression", "ss_residual", "ss_total"]
    assert [found[key] for key in keys] == pytest.approx([full.aic, full.bic, full.ess, full.ssr, full.centered_tss])

    printed = CliRunner().invoke(main, [*command, "--save", "fit.xlsx", "--save", "fit.html"]).stdout
    for text in (printed, (tmp_path / "fit.html").read_text(encoding="utf-8")):
        assert f"{f:.4g}" in text.partition("Joint F")[2][:400] and f"{round(full.aic, 2):g}" in text
    book = load_workbook("fit.xlsx")
    assert [*book["Joint tests"].values][-1] == pytest.approx(["town", df, f, p])
    assert ("AIC", pytest.approx(full.aic)) in [row[:2] for row in book["Summary"].values]
