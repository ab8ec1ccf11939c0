"""A workbook in, the grid of one sheet out."""

import io
import marshal
import re
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from linreg import limits
from linreg.aliases import Array
from linreg.data.cells import Cells, each, strings, to_arrow
from linreg.data.formats.hidden_rows import hidden_in_xls, hidden_rows
from linreg.data.grid import Grid, classified
from linreg.data.table import named
from linreg.notes import Note, Refusal, Remedy, quoted
from linreg.recipe import Reading

# Given bytes, calamine reports an encrypted file as an unknown format. These mark one: the stream that wraps
# an xlsx, and the FILEPASS record at the head of an xls.
ENCRYPTED = re.compile("EncryptedPackage".encode("utf-16-le") + rb"|\x09\x08\x10\x00.{16}(\x86\0\0\0)?/\0", re.S)
MANIFEST = "META-INF/manifest.xml"  # of an ods, which says if it is encrypted
OFFERED = 4

FAULTS = {
    "password": "The workbook is protected by a password. Save a copy without one, and open that.",
    "damaged": "The file is damaged, cut short or not a workbook. Save it again as xlsx or CSV.",
    "large": f"The sheet is past the limit of {limits.WORKBOOK_CELLS:,} cells, counting the empty ones up to "
    "its last. Delete any stray cell far from the table, or save the table as CSV.",
    "slow": f"The workbook took over {limits.WORKBOOK_SECONDS} seconds to open. Save the table as CSV.",
    "sheet": "There is no sheet {sheet}. The sheets are {sheets}.",
    "empty": "The sheet is empty. The workbook has {sheets}.",
}


def read_workbook(raw: bytes, reading: Reading) -> Grid:
    archive = _checked_archive(raw) if raw.startswith(b"PK") else None
    with ThreadPoolExecutor(1) as pool:  # while the other process reads the cells
        hidden_by_sheet = pool.submit(lambda: hidden_rows(archive) if archive else {})
        answer, others = _ask(raw, reading.sheet, _unpacked(archive) if archive else len(raw))
    sheets = tuple(answer.get("sheets", ()))
    if "fault" in answer:
        fault = "password" if answer["fault"] == "damaged" and ENCRYPTED.search(raw) else answer["fault"]
        text = FAULTS[fault].format(sheet=quoted(reading.sheet or ""), sheets=named(sheets, 40))
        raise Refusal(text, *_offers([name for name in sheets if reading.sheet not in (None, name)]))

    notes = []
    if others:
        text = f"Read the sheet {quoted(answer['sheet'])}. The workbook also has {named(others)}."
        notes.append(Note("other-sheets", text, remedies=_offers(others)))
    numbers = [np.frombuffer(data) for data, _ in answer["columns"]]
    texts = each(
        lambda place: _as_text(numbers[place], answer["columns"][place][1]), range(len(numbers)), len(numbers[0])
    )
    columns, kinds = classified(texts)
    found = replace(reading, sheet=answer["sheet"], encoding=None, separator=None)
    stored = ~np.isnan(numbers).T
    first, hidden = answer["top"] + 1, np.zeros(len(kinds), dtype=bool)
    by_sheet = hidden_by_sheet.result() if archive else hidden_in_xls(raw, sheets)
    for rows in by_sheet.get(answer["sheet"], ()):
        hidden[max(rows.start - first, 0) : max(rows.stop - first, 0)] = True
    return Grid(columns, kinds, found, first, stored, notes=tuple(notes), sheets=sheets, hidden=hidden)


def _checked_archive(raw: bytes) -> zipfile.ZipFile:
    try:
        archive = zipfile.ZipFile(io.BytesIO(raw))
        members = archive.infolist()
        manifest = archive.open(MANIFEST).read(100_000) if MANIFEST in archive.namelist() else b""
    except Exception:  # zipfile and its decompressors raise many kinds
        raise Refusal(FAULTS["damaged"]) from None
    if b"encryption-data" in manifest:
        raise Refusal(FAULTS["password"])
    if _unpacked(archive) > limits.UNPACKED_BYTES:
        size = f"{limits.UNPACKED_BYTES // 10**6} MB"
        raise Refusal(f"The workbook unpacks to more than the limit of {size}. Save the table as CSV.")
    if not any(member.filename.lower().startswith(("xl/", "xl\\", "content.xml")) for member in members):
        raise Refusal("The file is a zip archive or a document, not a workbook. Open the table's own file.")
    return archive


def _unpacked(archive: zipfile.ZipFile) -> int:
    return sum(member.file_size for member in archive.infolist())


def _ask(raw: bytes, sheet: str | None, unpacked: int) -> tuple[dict[str, Any], list[str]]:
    """The sheet, and the names of the others that hold numbers. The file goes by pipe, never by disk."""
    # -P keeps this folder off the child's path, where its modules would hide the standard library's.
    command = [sys.executable, "-P", str(Path(__file__).with_name("sheet_process.py"))]
    request = marshal.dumps((raw, sheet, limits.WORKBOOK_CELLS, unpacked))
    try:
        done = subprocess.run(command, input=request, capture_output=True, timeout=limits.WORKBOOK_SECONDS)
    except subprocess.TimeoutExpired:
        return {"fault": "slow"}, []
    if not done.stdout:
        return {"fault": "large" if b"memory" in done.stderr.lower() else "damaged"}, []
    stream = io.BytesIO(done.stdout)
    answer, others = marshal.load(stream), []
    while stream.tell() < len(done.stdout):  # each list is better than the one before
        others = marshal.load(stream)
    return answer, others


def _as_text(numbers: Array, texts: dict[int, str]) -> Cells:
    """Arrow writes the shortest digits that read back as the same number, so nothing is lost."""
    others = np.isnan(numbers)
    fill = strings([texts.get(index, "") for index in np.flatnonzero(others).tolist()])
    return pc.replace_with_mask(to_arrow(numbers).cast(pa.string()), to_arrow(others), fill)


def _offers(sheets: list[str]) -> tuple[Remedy, ...]:
    fresh = {"table": 1, "header_row": None}
    return tuple(Remedy(f"Read {quoted(name)}", {"sheet": name, **fresh}) for name in sheets[:OFFERED])
