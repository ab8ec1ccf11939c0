"""The figure for a report, the workbook's chart, and the table that is pasted into a paper."""

import io
import re
import zipfile
from xml.etree import ElementTree

import numpy as np
import openpyxl
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from linreg.charts.report import report_figure, report_of
from linreg.charts.table import table_to_paste
from linreg.export.formats import FORMATS, ExportRequest
from linreg.recipe import Labels, Recipe
from linreg.wording.paper_table import paper_note, paper_rows
from tests.tables import houses, summary_of

ODD = '=HYPERLINK("x") <b>$a$ %{y}'


def test_each_groups_line_and_band_are_statsmodels_in_the_datas_own_units():
    table = houses()[["area", "town", "price"]]
    report = report_of(summary_of(table, logs=["price"]))
    oracle = smf.ols("np.log(price) ~ area + town", table).fit()
    for line, points in zip(report.lines, report.points, strict=True):
        own = table[table.town == line.level]
        wanted = np.exp(oracle.get_prediction(pd.DataFrame({"area": line.x, "town": line.level})).summary_frame())
        assert (
            pytest.approx(wanted[["mean", "mean_ci_lower", "mean_ci_upper"]].to_numpy())
            == np.array([line.y, *line.confidence]).T
        )
        assert points.y == pytest.approx(own.price.to_numpy()) and (line.x[0], line.x[-1]) == (
            own.area.min(),
            own.area.max(),
        )
    assert report.captions[-1].startswith(f"R² of ln(price) = {oracle.rsquared:.3f}, n = 80")


def test_typed_words_and_names_stay_text_in_the_figure():
    summary = summary_of(houses()[["area", "price"]].rename(columns={"area": ODD}))
    layout = report_figure(summary, Labels(ODD, "", ODD))["layout"]
    texts = [layout["title"], layout["xaxis"]["title"], layout["yaxis"]["title"], layout["annotations"][0]]
    assert all("&lt;b&gt;" in each["text"] and not re.search(r"<b>|\$|%\{", each["text"]) for each in texts)


def test_the_workbooks_chart_draws_its_sheets_numbers_and_takes_its_words_from_cells():
    table = houses()[["area", "price"]].assign(sd=np.linspace(5, 9, 80))
    summary = summary_of(table, target="price", features=["area"], weight="sd", weight_power=-2)
    book = FORMATS["workbook"].build(ExportRequest(summary, Recipe().change(figure_title=ODD, figure_x="=A1")))
    sheet = openpyxl.load_workbook(io.BytesIO(book))["Figure"]
    (chart,) = sheet._charts

    def cells(source):
        return [row[0].value for row in sheet[source.numRef.f.split("!")[1].replace("$", "")]]

    points, line = chart.series[:2]
    assert (cells(points.xVal), cells(points.yVal)) == (table.area.tolist(), table.price.tolist())
    assert cells(points.errBars.plus) == pytest.approx(table.sd.tolist())
    assert cells(line.yVal) == pytest.approx(
        np.polyval(np.polyfit(table.area, table.price, 1, w=1 / table.sd), cells(line.xVal))
    )
    assert sheet["M1"].value.startswith(ODD) and (sheet["M2"].value, sheet["M2"].data_type) == ("=A1", "s")
    formulas = re.findall("<c:f>(.*?)</c:f>", zipfile.ZipFile(io.BytesIO(book)).read("xl/charts/chart1.xml").decode())
    assert all(re.fullmatch(r"Figure![$A-Z\d:]+", formula) for formula in formulas)


def test_the_pasted_table_has_even_decimals_and_n_r_squared_and_f_beneath():
    table = houses().rename(columns={"age": ODD})
    summary, oracle = summary_of(table), smf.ols("price ~ area + age + town", houses()).fit()
    text, html = table_to_paste(paper_rows(summary), paper_note(summary))
    heading, *rows = ([cell.text for cell in row] for row in ElementTree.fromstring(f"<div>{html}</div>").iter("tr"))
    pasted = pd.DataFrame(rows, columns=heading)
    assert pasted.Term[1] == f"'{ODD}" and "<b>" not in html and text.splitlines()[2].startswith("'=")
    assert {len(cell.split(".")[1]) for cell in pasted.Estimate} == {3}
    assert pasted.Estimate[0] == f"{oracle.params['area']:.3f}"
    assert f"n = 80; R² = {oracle.rsquared:.3f}; F(4, 75) = {oracle.fvalue:,.2f}, p < 0.0001" in text.splitlines()[-1]
