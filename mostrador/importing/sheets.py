"""A file's bytes as rows of text, within limits."""

import csv
import io
import re
import zlib
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from zipfile import BadZipFile, ZipFile

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from mostrador.domain.text import storable
from mostrador.importing.wording import Refused, shown

MAX_BYTES = 100_000_000
MAX_UNPACKED_BYTES = 500_000_000
MAX_ROWS = 500_000
MAX_CELLS = 25_000_000
EXACT_DIGITS = 15
"""A spreadsheet keeps this many digits of a number and writes zeros for the rest."""

SEPARATORS = ",;\t|"
ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
UNREADABLE_ZIP = (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)
INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1b\x7f\u200b\u200e\u200f\u202a-\u202e\ufeff]")
GUARDED = re.compile(r"""="(.*)"|'([\d+#].*)""")

Row = list[object]


class Number(str):
    """A workbook's numeric cell, whose point is a decimal point in any locale."""


@dataclass(frozen=True)
class Sheet:
    """A workbook's sheet, or a text file (which has no name) under one of the separators."""

    name: str
    height: int
    rows: Callable[[], Iterator[Row]]


def sheets_of(content: bytes, only: str | None = None) -> list[Sheet]:
    if len(content) > MAX_BYTES:
        raise Refused("too_large", megabytes=MAX_BYTES // 10**6)
    if not content.removeprefix(BOM_UTF8).strip():
        raise Refused("empty")
    if content.startswith(OLD_OFFICE):
        raise Refused("old_workbook")
    if not content.startswith(ZIP):
        return _text_sheets(content)
    try:
        _refuse_bombs(content)
        return _workbook_sheets(content, only)
    except (CalamineError, *UNREADABLE_ZIP) as error:
        raise Refused("bad_workbook", why=shown(str(error))) from None


def text_of(cell: object) -> str:
    """What the cell says, without the marks that keep a spreadsheet from reading it as a number."""
    if isinstance(cell, float):
        return Number(f"{cell:.{EXACT_DIGITS}G}")
    text = str(cell.value if isinstance(cell, CellError) else cell)
    if not text.isprintable():
        text = INVISIBLE.sub("", text)
    text = " ".join((text if text.isascii() else storable(text)).split())
    guarded = text[:1] in "='" and GUARDED.fullmatch(text)
    return (guarded[1] or guarded[2] or "").strip() if guarded else text


def _decoded(content: bytes) -> str:
    """In one of the encodings that spreadsheets write. A guess among others would misread names."""
    is_wide = content.startswith((BOM_UTF16_LE, BOM_UTF16_BE))
    for encoding in ("utf-16",) if is_wide else ("utf-8-sig", "cp1252"):
        with suppress(UnicodeDecodeError):
            return content.decode(encoding)
    raise Refused("not_text")


def _text_sheets(content: bytes) -> list[Sheet]:
    text = _decoded(content)
    height = max(text.count("\n"), text.count("\r")) + 1
    return [Sheet("", height, partial(_csv_rows, text, separator)) for separator in SEPARATORS]


def _csv_rows(text: str, separator: str) -> Iterator[Row]:
    lines = (line[0] for line in re.finditer(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text))
    # Strict, or a quotation mark left open would swallow the orders after it.
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    read = 0
    try:
        for row in rows:
            read += 1
            yield list(row)
    except csv.Error as error:
        raise Refused("bad_csv", row=read + 1, why=shown(str(error))) from None


def _refuse_bombs(content: bytes) -> None:
    with ZipFile(io.BytesIO(content)) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise Refused("unpacks_too_far", megabytes=MAX_UNPACKED_BYTES // 10**6)
        for part in parts:
            with archive.open(part) as unpacked:
                _refuse_far_cells(unpacked.read(4096))
                # Reading to the end fails on a part that is larger than it claims.
                while unpacked.read(1 << 20):
                    pass


def _refuse_far_cells(opening: bytes) -> None:
    """The reader keeps every cell up to the furthest one, the empty ones too."""
    if corner := re.search(rb'dimension ref="\w+:([A-Z]{1,3})(\d{1,9})"', opening):
        width = sum((letter - 64) * 26**place for place, letter in enumerate(corner[1][::-1]))
        if width * int(corner[2]) > MAX_CELLS:
            raise Refused("too_many_cells", cell=(corner[1] + corner[2]).decode(), cells=MAX_CELLS)


def _workbook_sheets(content: bytes, only: str | None) -> list[Sheet]:
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
    names = [
        sheet.name
        for sheet in workbook.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    ]
    if only and only not in names:
        raise Refused("no_sheet", sheet=only, sheets=", ".join(map(shown, names)))
    sheets, cells = [], 0
    for name in [only] if only else names:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
        if (cells := cells + sheet.height * sheet.width) > MAX_CELLS:
            raise Refused("too_many_cells", cell=f"{shown(name)}!{sheet.end}", cells=MAX_CELLS)
        if sheet.end:
            rows = partial(sheet.iter_rows, preserve_errors=True)
            sheets.append(Sheet(name, sheet.end[0] + 1, rows))  # type: ignore[arg-type]
    return sheets
