"""A table's rows as lines of values, with an error for each cell that cannot be read."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from functools import cache, lru_cache
from itertools import islice
from typing import Any, NamedTuple

from pydantic import TypeAdapter, ValidationError

from mostrador.domain.base import Email
from mostrador.domain.business import Business
from mostrador.domain.phones import normalised
from mostrador.importing.amounts import Amounts, currency_in
from mostrador.importing.dates import Dates
from mostrador.importing.findings import Findings
from mostrador.importing.layouts import Table
from mostrador.importing.mapping import Mapping, Role
from mostrador.importing.sheets import MAX_ROWS, Number, text_of
from mostrador.importing.wording import Refused

MAX_ID_LENGTH = 64
MAX_TEXT_LENGTH = 254

DATES: tuple[Role, ...] = ("purchase_date", "eta", "shipped_at", "delivered_at", "cancelled_at")
AMOUNTS: tuple[Role, ...] = ("price", "line_price", "quantity")
NOTHING = {"", "-", "--", "–", "—", "n/a", "n/d", "null", "none", "nan", "no informado"}
NOTHING |= {"0000-00-00", "0000-00-00 00:00:00"}
EMAIL: TypeAdapter[str] = TypeAdapter(Email)
MANGLED = re.compile(r"\+?\d(?:[.,]\d+)?[Ee]\+\d+|\d[.,]\d+[Ee]\d+")
FORMATTED = re.compile(r"(\d+|[1-9]\d{0,2}(?:,\d{3})+)(?:[.,]00?)?")
FORMULA_ERROR = re.compile(r"#(?:N/[AD]|[¡¿]?[A-Z/0]+[!?]|#{3,})")
TOTALS = re.compile(r"(?i)(?:gran |grand |sub)?(?:total(?:es|s)?|suma?)\b.*")


class Written(NamedTuple):
    """A row's cells that say something. A role may have one in each of its columns."""

    row: int
    cells: tuple[tuple[Role, int, str], ...]


class Line(NamedTuple):
    row: int
    values: dict[Role, Any]


def written_rows(table: Table, findings: Findings) -> Iterator[Written]:
    wanted = [(role, place) for role, places in table.columns.items() for place in places]
    width = len(table.headings)
    for number, row in islice(enumerate(table.sheet.rows(), 1), table.heading_row, None):
        if number > MAX_ROWS + table.heading_row:
            raise Refused("too_many_rows", rows=MAX_ROWS)
        if any(map(text_of, row[width:])):
            findings.error(number, Refused("too_wide"))
            continue
        texts = [
            (role, at, text_of(row[at])) for role, at in wanted if at < len(row) and row[at] != ""
        ]
        cells = tuple(cell for cell in texts if cell[2].lower() not in NOTHING)
        # Files that were pasted together repeat their headings.
        if any(text != table.headings[place] for _, place, text in cells):
            yield Written(number, cells)


def cells_of(rows: list[Written], *roles: Role) -> Iterator[str]:
    return (text for row in rows for role, _, text in row.cells if role in roles)


class LineReader:
    def __init__(
        self,
        table: Table,
        rows: list[Written],
        business: Business,
        mapping: Mapping,
        findings: Findings,
    ) -> None:
        self._table, self._rows, self._findings = table, rows, findings
        self._region, self._currency_in = business.region, cache(currency_in)
        # The shop's clock may be a day ahead of the business's.
        self._latest_purchase = business.today() + timedelta(days=1)
        self.dates = Dates.of(cells_of(rows, *DATES), business, mapping.dates)
        typed = {cell for cell in cells_of(rows, *AMOUNTS) if not isinstance(cell, Number)}
        self.amounts = Amounts.of(typed, business, mapping.decimal_mark)
        self._readers: dict[Role, Callable[[str], object]] = {
            **dict.fromkeys(DATES, cache(self.dates.read)),
            **dict.fromkeys(AMOUNTS, lru_cache(None, typed=True)(self.amounts.read)),
            "purchase_date": cache(self._purchase_date),
            "order_id": _order_id,
            "customer_phone": cache(self._phone),
            "customer_email": _email,
            "currency": self._currency_in,
        }
        if "line_price" not in table.columns:
            self._readers["quantity"] = lambda _: None

    def __iter__(self) -> Iterator[Line]:
        for written in self._rows:
            if _is_remark(written):
                self._findings.note("not_an_order", written.row)
            else:
                yield Line(written.row, self._values(written))

    def _values(self, written: Written) -> dict[Role, Any]:
        values: dict[Role, Any] = {}
        for role, place, text in written.cells:
            if values.get(role) is not None:
                continue
            try:
                if text[0] == "#" and FORMULA_ERROR.fullmatch(text):
                    raise Refused("formula_error")
                values[role] = self._readers.get(role, _shortened)(text)
            except Refused as why:
                values[role] = None
                self._findings.error(written.row, why, self._table.headings[place], text)
            if role in AMOUNTS and (currency := self._currency_in(text)):
                values["currency"] = currency
        return values

    def _purchase_date(self, cell: str) -> date:
        if (day := self.dates.read(cell)) > self._latest_purchase:
            raise Refused("future_purchase", day=day)
        return day

    def _phone(self, cell: str) -> str | None:
        phone = normalised(re.sub("[‐-―]", "-", _whole(cell)), self._region)
        # In a shop's export a bad phone is what a customer typed, which the owner cannot mend.
        if phone is None and not self._table.layout.marks:
            raise Refused("bad_phone")
        return phone


def _is_remark(written: Written) -> bool:
    """A row of totals, or a sentence under the table."""
    if len(written.cells) == 1 and written.cells[0][0] != "product":
        return True
    return all(TOTALS.fullmatch(text) for role, _, text in written.cells if role not in AMOUNTS)


def _whole(cell: str) -> str:
    """An id or a phone without the marks that it got for looking like a number."""
    cell = unicodedata.normalize("NFKC", cell)
    if MANGLED.fullmatch(cell):
        raise Refused("mangled")
    formatted = FORMATTED.fullmatch(cell)
    return formatted[1].replace(",", "") if formatted else cell


def _order_id(cell: str) -> str:
    if len(cell) > MAX_ID_LENGTH or not any(map(str.isalnum, cell)):
        raise Refused("bad_id", length=MAX_ID_LENGTH)
    return re.sub(r"^#[# ]+", "#", _whole(cell))


def _email(cell: str) -> str | None:
    """An address that mail could not go to is as good as none."""
    try:
        return EMAIL.validate_python(cell)
    except ValidationError:
        return None


def _shortened(cell: str) -> str:
    return cell[:MAX_TEXT_LENGTH]
