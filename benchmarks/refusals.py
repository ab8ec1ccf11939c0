"""What it costs to refuse input past the limits:  python -m benchmarks.refusals"""

import io
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

import xlsxwriter

from benchmarks.tables import write_table
from benchmarks.timing import met, print_table, run_process

OPEN_LINK = """
import json, sys
from linreg.session.session import Session
from linreg.notes import Refusal
session = Session(json.loads(sys.argv[1]))
try:
    session.pipeline.fit(session.analysis(), session.recipe.method)
except Refusal:
    sys.exit(2)
sys.exit(2 if session.notices else 0)
"""
FIT_FRAME = """
import sys, linreg, numpy, pandas
try:
    linreg.fit(pandas.DataFrame(numpy.zeros((6_000_000, 10)), copy=False))
except linreg.Refusal:
    sys.exit(2)
"""
LONGEST = f'"weights": "{[1] * 200}", "steps": "1000000", "method": "minibatch", "batch_size": "10000"'
LINKS = {
    "a link that asks for a billion rows": '{"rows": "1000000000"}',
    "a link with every maximum": f'{{"rows": "1000000", "degree": "15", {LONGEST}}}',
    "a link with the largest data and the longest run": f'{{"rows": "100000", {LONGEST}}}',
}


def workbook(stray: str = "") -> bytes:
    with xlsxwriter.Workbook(stream := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([("x", "y"), (1, 2), (2, 5), (3, 5)]):
            sheet.write_row(number, 0, row)
        if stray:
            sheet.write(stray, 1)
    return stream.getvalue()


def bomb() -> bytes:
    stream, rows = io.BytesIO(), b"<row><c><v>1</v></c></row>" * 400_000
    with zipfile.ZipFile(io.BytesIO(workbook())) as plain, zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as packed:
        for name in plain.namelist():
            with packed.open(name, "w", force_zip64=True) as part:
                head, mark, tail = plain.read(name).partition(b"</sheetData>")
                for piece in (head, *[rows] * (200 if mark else 0), mark + tail):
                    part.write(piece)
    return stream.getvalue()


def files(folder: Path) -> Iterator[tuple[str, bytes, list[str]]]:
    yield "a workbook that unpacks to 2 GB", bomb(), []
    yield "a workbook with a stray cell in its last corner", workbook("XFD1048576"), []
    yield "a workbook with a stray cell that would take 1.7 GB", workbook("AX1048576"), []
    yield "one endless line, 190 MB", b"1," * 95_000_000, []
    yield "a file of 210 MB", b"1.2345,6.7891\n" * 15_000_000, []
    yield "60 million cells", b"1,2,3,4,5,6,7,8,9,0\n" * 6_000_000, []
    levels = "".join(f"level{row % 100_000},{row % 7}\n" for row in range(300_000))
    yield "a text feature with 100,000 levels", f"x,y\n{levels}".encode(), ["--target", "y", "--feature", "x"]
    wide = write_table(folder, 3_000, 1_000).read_bytes()
    yield "`--tune features` on 3,000 x 1,000", wide, ["--tune", "features"]


def measurements(folder: Path) -> Iterator[list[str]]:
    def row(what: str, *arguments: object) -> list[str]:
        run = run_process(*arguments, status=2)
        quick = run.seconds < 5 and run.megabytes < 2000
        return [what, f"{run.seconds:.1f} s", f"{run.megabytes:,.0f} MB", met(quick)]

    for what, content, flags in files(folder):
        (folder / "input").write_bytes(content)
        yield row(what, "-m", "linreg", "fit", folder / "input", *flags)
    yield row("a data frame of 60 million cells", "-c", FIT_FRAME)
    for what, link in LINKS.items():
        yield row(what, "-c", OPEN_LINK, link)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        print_table(["input", "time", "memory", "refused in 5 s and 2 GB"], measurements(Path(folder)))
