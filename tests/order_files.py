"""Order files to import, and reading one without a database."""

import csv
import io

import xlsxwriter

from mostrador.domain.business_file import load_business
from mostrador.importing.mapping import mapping_of
from mostrador.importing.reading import read_orders

TUTIENDA = load_business("tutienda")


def csv_of(rows, separator=",", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode(encoding)


def xlsx_of(**sheets):
    content = io.BytesIO()
    options = {"default_date_format": "dd/mm/yyyy", "in_memory": True}
    with xlsxwriter.Workbook(content, options) as workbook:
        for name, rows in sheets.items():
            sheet = workbook.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return content.getvalue()


def read(content, business=TUTIENDA, **mapping):
    content = content.encode() if isinstance(content, str) else content
    return read_orders(content, business, mapping_of(mapping))


def orders_in(content, business=TUTIENDA, **mapping):
    reading = read(content, business, **mapping)
    assert reading.findings.errors == []
    return list(reading.orders.values())
