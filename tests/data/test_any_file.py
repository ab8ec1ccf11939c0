"""Any table in any dialect reads back the same, and any bytes at all give a table or a refusal."""

import contextlib
import csv
import io
import random
import subprocess
import sys
from datetime import date, timedelta

import numpy as np
import pytest

from linreg.data import apply_edits, read_bytes
from linreg.model.design import build_design
from linreg.model.guesses import all_features, guess_feature, guess_target
from linreg.notes import Refusal
from linreg.recipe import Edits, Model, Reading

NAMES = ["area", "net sales", "Größe", "price, net", 'size "L"', "rate (%)", "x", "y", "wind;dir", "day"]
LEVELS = ["north", "New York", "NA", "a, b", 'the "best"', "café", "x;y"]
SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "spaces": " "}
ENCODINGS = {"utf-8": "utf-8", "utf-8-sig": "utf-8", "utf-16": "utf-16", "cp1252": "cp1252", "gb18030": "gb18030"}


def number_column(rng, height, comma):
    """Its cells as written, and their values."""
    values = [rng.randint(-(10**8), 10**8) // rng.choice([1, 10**3, 10**5]) / 100 for _ in range(height)]
    grouping, form = rng.choice(["", ","]), rng.choice(["{}", "{}", "${}", "{} €", "{} kg"])
    minus = rng.choice(["-{}", "({})"] if form != "{} kg" else ["-{}"])
    cells = []
    for value in values:
        digits = f"{abs(value):{grouping}.2f}".translate(str.maketrans(",.", ".,") if comma else {})
        cells.append((minus if value < 0 else "{}").format(form.format(digits)))
    for row in rng.sample(range(2, height), height // 6):
        cells[row], values[row] = rng.choice(["NA", "?", "#N/A", "-"]), np.nan
    return cells, values


def date_column(rng, height, comma):
    days = [rng.randint(-9000, 25000) for _ in range(height - 1)] + [24]  # the last settles the order
    form = rng.choice(["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d %b %Y", "%B %d, %Y"])
    return [(date(1970, 1, 1) + timedelta(days=day)).strftime(form) for day in days], days


def text_column(rng, height, comma):
    cells = ["north", *rng.choices(LEVELS, k=height - 1)]
    return cells, [sorted(set(cells)).index(cell) for cell in cells]


def written(rng):
    """A file, its encoding, and the columns that went into it."""
    height, comma = rng.choice([3, 8, 30, 250]), rng.random() < 0.5
    makers = [number_column, *rng.choices([number_column, date_column, text_column], k=rng.randint(1, 4))]
    rng.shuffle(makers)
    cells, values = zip(*(make(rng, height, comma) for make in makers), strict=True)
    names, separator = rng.sample(NAMES, len(makers)), rng.choice([*SEPARATORS])
    rows = [names, *zip(*cells, strict=True)]
    if separator != "spaces":
        left, right = [""] * rng.randint(0, 1), [""] * rng.randint(0, 2)
        rows = [[*left, *row, *right] for row in rows]
    rows.insert(rng.randint(2, len(rows)), [])
    out, ending = io.StringIO(), rng.choice(["\n", "\r\n", "\r"])
    out.write(rng.choice(["", "Annual report\n\n", "# exported, unchecked\n"]).replace("\n", ending))
    quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    csv.writer(out, delimiter=SEPARATORS[separator], lineterminator=ending, quoting=quoting).writerows(rows)
    out.write(rng.choice(["", f"{ending}Source: our own survey"]))
    codec = rng.choice([*ENCODINGS])
    return out.getvalue().encode(codec), ENCODINGS[codec], dict(zip(names, values, strict=True))


@pytest.mark.parametrize("seed", range(300))
def test_any_table_in_any_dialect_reads_back_the_same(seed):
    raw, encoding, columns = written(random.Random(seed))
    table = read_bytes(raw, Reading(encoding=encoding))
    assert (table.names, table.left_out) == (tuple(columns), {})
    for name, values in columns.items():
        np.testing.assert_array_equal(table.column(name).values, values)


SPLINTERS = [
    *(bytes([byte]) for byte in b'",;\t| \n\r#-.%(0\0\xff'),
    *(b"\n\n", b"\nTotal,1,2\n", b"\nMin,1\n", b"1e308", b"1e-320", b"-999", b"12:30", b"99/99/9999", b"sep=;\n"),
    *(b"\n2019,2020\n", b"\nx,y\n", b"\n(m),(s)\n", b"<table><tr><td>", "−１２".encode(), b"9" * 400),
]


def mangled(rng):
    data = bytearray(written(rng)[0][: rng.choice([10, 60, 400, 20_000])] if rng.random() < 0.7 else b"")
    for _ in range(rng.choice([1, 3, 10, 40])):
        at = rng.randint(0, len(data))
        data[at : at + rng.choice([0, 0, 1, 20])] = rng.choice(SPLINTERS) * rng.choice([0, 1, 1, 1, 3])
    return bytes(data)


def overruled(rng):
    kind = rng.choice(["number", "decimal-comma", "date", "day-first", "text"])
    options = {
        "separator": rng.choice([*SEPARATORS]),
        "encoding": rng.choice([*ENCODINGS.values()]),
        "header_row": rng.randint(0, 4),
        "decimal": rng.choice(["point", "comma"]),
        "table": 2,
        "missing": ("0", "north", "(", ""),
        "types": tuple((name, kind) for name in [*NAMES, "Column 1"]),
        "keep_summary": True,
    }
    return Reading(**{name: value for name, value in options.items() if rng.random() < 0.1})


@pytest.mark.parametrize("seed", range(12))
def test_mangled_bytes_give_a_finite_design_or_a_refusal(seed):
    rng, fitted = random.Random(seed), 0
    for _ in range(50):
        raw, reading = mangled(rng), overruled(rng)
        with contextlib.suppress(Refusal):
            table = read_bytes(raw, reading)
            typed = rng.choice(SPLINTERS).decode("latin-1")
            table = apply_edits(table, Edits(((rng.randint(1, 9), rng.choice(table.names), typed),)))
            assert table.frame.shape == (len(table.rows), len(table.names))
            target = guess_target(table)
            guess_feature(table, target)
            design = build_design(table, Model(target, all_features(table, target)[0], degree=2))
            assert np.isfinite(design.X).all() and np.isfinite(design.y).all()
            assert len(design.rows) + sum(map(len, design.left_out.values())) == len(table.rows)
            np.testing.assert_array_equal(design.encode(table)[0][np.isin(table.rows, design.rows)], design.X)
            fitted += 1
    assert fitted


def test_reading_does_not_import_pandas():
    script = """
import sys
from linreg.data import read_bytes
rows = b'a;$1,5;13.01.2020 10:00;2021-01-01\\nb;?;;\\nA;$2;14.01.2020;2021-01-02\\nc\\n' * 300
read_bytes(b'Title\\nt;n;d;e\\n' + rows + b'Total;1050\\n')
sys.exit('pandas' in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
