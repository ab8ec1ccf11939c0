"""Which rows of a workbook are hidden or filtered out. Calamine does not say."""

import html
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence

BLOCK = 1 << 22  # bytes of XML that are searched at a time
ODS_TAG = re.compile(rb"<table:table(-row)?(\s[^<>]*)?>")
# The records of an xls that start a worksheet, and that describe a row whose bit 0x20 says that it is hidden.
XLS_SHEET = b"\x09\x08\x10\x00\x00\x06\x10\x00"
XLS_ROW = re.compile(rb"\x08\x02\x10\x00(..).{10}[\x20-\x3f\x60-\x7f\xa0-\xbf\xe0-\xff]\x01", re.S)
XLSX_ROW = re.compile(rb"<(?:\w+:)?row\s[^<>]*>")


def hidden_rows(archive: zipfile.ZipFile) -> dict[str, list[range]]:
    """The numbers of the hidden rows in each sheet of an xlsx or an ods."""
    try:
        return _in_ods(archive) if "content.xml" in archive.namelist() else _in_xlsx(archive)
    except (KeyError, ValueError, EOFError, OSError, RuntimeError, zipfile.BadZipFile, zlib.error):
        return {}  # calamine refuses such a file


def hidden_in_xls(raw: bytes, sheets: Sequence[str]) -> dict[str, list[range]]:
    """The same for an xls, which holds its sheets in this order."""
    parts = raw.split(XLS_SHEET)[1:]
    if len(parts) != len(sheets):
        return {}
    rows = ([int.from_bytes(index, "little") + 1 for index in XLS_ROW.findall(part)] for part in parts)
    return {sheet: [range(row, row + 1) for row in found] for sheet, found in zip(sheets, rows, strict=True)}


def _in_xlsx(archive: zipfile.ZipFile) -> dict[str, list[range]]:
    links = re.findall(rb"<(?:\w+:)?Relationship\s[^<>]*>", archive.read("xl/_rels/workbook.xml.rels"))
    paths = {link["Id"]: link["Target"] for link in map(_attributes, links)}
    found: dict[str, list[range]] = {}
    for sheet in map(_attributes, re.findall(rb"<(?:\w+:)?sheet\s[^<>]*>", archive.read("xl/workbook.xml"))):
        blocks = _blocks(archive, posixpath.join("xl", paths[sheet["id"]]).lstrip("/"))
        tags = [
            tag
            for block in blocks
            if b'hidden="1"' in block or b'hidden="t' in block
            for tag in XLSX_ROW.findall(block)
        ]
        rows = [int(row["r"]) for row in map(_attributes, tags) if row.get("hidden") in ("1", "true")]
        found[sheet["name"]] = [range(row, row + 1) for row in rows]
    return found


def _in_ods(archive: zipfile.ZipFile) -> dict[str, list[range]]:
    found: dict[str, list[range]] = {}
    sheet, row = "", 1
    for block in _blocks(archive, "content.xml"):
        for is_row, text in ODS_TAG.findall(block):
            tag = _attributes(text)
            if not is_row:
                sheet, row = tag["name"], 1
                continue
            rows = range(row, row + int(tag.get("number-rows-repeated", 1)))
            row = rows.stop
            if tag.get("visibility") in ("collapse", "filter"):
                found.setdefault(sheet, []).append(rows)
    return found


def _blocks(archive: zipfile.ZipFile, path: str) -> Iterator[bytes]:
    """The XML in pieces that split no tag."""
    rest = b""
    with archive.open(path) as stream:
        while block := stream.read(BLOCK):
            block, bracket, rest = (rest[-BLOCK:] + block).rpartition(b">")
            yield block + bracket


def _attributes(tag: bytes) -> dict[str, str]:
    """Without their namespaces."""
    pairs = re.findall(r'[\s:]([\w-]+)="([^"]*)"', tag.decode(errors="replace"))
    return {name: html.unescape(value) for name, value in pairs}
