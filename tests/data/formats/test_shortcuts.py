"""The quick ways through a large text file give what the plain ways give."""

import random

import pyarrow as pa
import pytest

from linreg.data import cells, read_bytes
from linreg.data.formats import scans, text, tokens
from linreg.notes import Refusal
from tests.data.test_any_file import mangled, overruled, written


def understood(raw, reading):
    try:
        table = read_bytes(raw, reading)
    except Refusal as refusal:
        return str(refusal)
    columns = [
        (c.name, c.values.tobytes(), c.levels, c.notation, c.written.at(table.rows).to_pylist()) for c in table.columns
    ]
    return columns, table.rows.tolist(), table.left_out, table.notes, table.reading


@pytest.mark.parametrize("seed", range(6))
def test_a_file_read_in_halves_and_blocks_is_the_file_read_whole(seed, monkeypatch):
    rng = random.Random(seed)
    for _ in range(40):
        raw, reading = rng.choice([mangled(rng), written(rng)[0]]), overruled(rng)
        raw = raw.replace(b"\n", b"\n\xef\xbb\xbf" if rng.random() < 0.1 else b"\n")
        with monkeypatch.context() as plain:
            plain.setattr(text, "tokenised", lambda data, mark, width, _: tokens.tokenised(data, mark, width, False))
            plain.setattr(text, "has_lone_return", lambda data: True)
            expected = understood(raw, reading)
        with monkeypatch.context() as quick:
            quick.setattr(tokens, "MANY", 0)
            quick.setattr(scans, "BLOCK", 61)
            assert understood(raw, reading) == expected, raw


def test_scans_agree_with_python_across_the_edges_of_blocks(monkeypatch):
    monkeypatch.setattr(scans, "BLOCK", 3)
    rng, pieces = random.Random(0), [b"\r\n", b"\r", b"\n", b"1", "é".encode(), b"\xe9", b"\0", b"\x1f", b"\t", b"\x0e"]
    for _ in range(500):
        data = b"".join(rng.choices(pieces, k=rng.randint(1, 5)))
        assert scans.count_lines(data) == len(data.removesuffix(b"\n").split(b"\n"))
        assert scans.has_lone_return(data) == (b"\r" in data.replace(b"\r\n", b""))


def test_a_late_accent_still_decides_the_encoding():
    raw = b"town,y\n" + b"York,1\nHull,2\n" * 30_000 + "Orléans,3\n".encode("cp1252")
    assert "Orléans" in read_bytes(raw).column("town").levels


def test_the_bytes_of_a_slice_are_only_its_own():
    column = pa.chunked_array([["1.5", "2,5", "", "é,"], [""], ["7", "8.0"]]).slice(1, 5)
    assert cells.commas_as_points(column).to_pylist() == ["2.5", "", "é.", "", "7"]
    assert (cells.has_points(column), cells.has_points(pa.array(["1", "1.5"]))) == (False, True)
