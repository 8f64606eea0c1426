"""Finding a file's headings, and which column says what."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path

from mostrador.domain.base import Model
from mostrador.domain.orders import Status
from mostrador.domain.text import words
from mostrador.domain.yaml_file import read_yaml
from mostrador.importing.mapping import Mapping, Role
from mostrador.importing.sheets import Sheet, text_of
from mostrador.importing.wording import Refused, shown

ROWS_ABOVE_HEADINGS = 30
MAX_COLUMNS = 1000
MAX_HEADING_LENGTH = 200


class Layout(Model):
    marks: list[str] = []
    """A file with any of these headings is this shop's export."""
    columns: dict[Role, list[str]]
    statuses: dict[Status, list[str]] = {}
    category_separator: str | None = None


@dataclass(frozen=True)
class Table:
    sheet: Sheet
    heading_row: int
    headings: list[str]
    kind: str
    layout: Layout
    columns: dict[Role, list[int]]

    @property
    def fit(self) -> tuple[bool, int]:
        return "customer_phone" in self.columns, len(self.columns)


@cache
def layouts() -> dict[str, Layout]:
    content = read_yaml(Path(__file__).with_suffix(".yaml"))
    return {kind: Layout.model_validate(layout) for kind, layout in content.items()}


def key_of(text: str) -> str:
    """The same for every spelling of a heading or a status."""
    return "".join(words(text[:MAX_HEADING_LENGTH].replace("#", " no ")))


def find_table(sheets: list[Sheet], mapping: Mapping) -> Table:
    tables = [table for sheet in sheets for table in _tables(sheet, mapping)]
    if not tables:
        raise Refused("no_header", rows=ROWS_ABOVE_HEADINGS)
    table = max(tables, key=lambda table: table.fit)
    _check_headings(table, mapping)
    with_orders = dict.fromkeys(shown(other.sheet.name) for other in tables if other.fit[0])
    if len(with_orders) > 1:
        raise Refused("several_sheets", sheets=", ".join(with_orders))
    return table


def _tables(sheet: Sheet, mapping: Mapping) -> Iterator[Table]:
    with suppress(Refused):  # Under the wrong separator, a sound file is not valid CSV.
        for number, row in enumerate(islice(sheet.rows(), ROWS_ABOVE_HEADINGS), 1):
            headings = [text_of(cell) for cell in row[:MAX_COLUMNS]]
            keys = [key_of(heading) for heading in headings]
            kind, layout = _layout_of(set(keys))
            columns = _columns(keys, layout, mapping)
            if "order_id" in columns or (mapping.columns and len(columns) > 1):
                kind = "mapping" if kind == "own" and mapping.columns else kind
                yield Table(sheet, number, headings, kind, layout, columns)


def _layout_of(keys: set[str]) -> tuple[str, Layout]:
    for kind, layout in layouts().items():
        if any(key_of(mark) in keys for mark in layout.marks):
            return kind, layout
    return "own", layouts()["own"]


def _columns(keys: list[str], layout: Layout, mapping: Mapping) -> dict[Role, list[int]]:
    def places(names: list[str]) -> list[int]:
        wanted = dict.fromkeys(map(key_of, names))
        return [keys.index(key) for key in wanted if key and key in keys]

    mapped = {role: places(names) for role, names in mapping.columns.items()}
    taken = {place for found in mapped.values() for place in found}
    usual: dict[Role, list[int]] = {}
    for role, names in layout.columns.items():
        # Some headings are synonyms of unlike columns, so only phones fall back on the next one.
        found = [place for place in places(names) if place not in taken]
        usual[role] = found if role == "customer_phone" else found[:1]
    if "line_price" in mapped:
        usual.pop("price", None)
    return {role: found for role, found in (usual | mapped).items() if found}


def _check_headings(table: Table, mapping: Mapping) -> None:
    keys = [key_of(heading) for heading in table.headings]
    for name in (name for names in mapping.columns.values() for name in names):
        if not key_of(name) or key_of(name) not in keys:
            headings = ", ".join(shown(heading) for heading in table.headings[:80] if heading)
            raise Refused("no_such_column", column=shown(name), headings=headings)
    if "order_id" not in table.columns:
        raise Refused("no_header", rows=ROWS_ABOVE_HEADINGS)
    if "customer_phone" not in table.columns:
        raise Refused("no_phone_column")
    for place in (place for places in table.columns.values() for place in places):
        if keys.count(keys[place]) > 1:
            raise Refused("column_twice", column=shown(table.headings[place]))
