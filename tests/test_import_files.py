"""Reading order files: layouts, spellings, errors and limits."""

import io
import zipfile
from contextlib import suppress
from datetime import date
from decimal import Decimal
from string import Formatter

import pytest
from babel.numbers import format_decimal
from hypothesis import given, settings
from hypothesis import strategies as st

from mostrador.domain.errors import BadInput
from mostrador.importing import lines, sheets, wording
from mostrador.importing.amounts import Amounts
from mostrador.importing.dates import Dates
from mostrador.importing.findings import LISTED_ERRORS
from mostrador.importing.wording import Refused
from mostrador.store.order_imports import OrderRow
from tests.order_files import TUTIENDA, csv_of, orders_in, read, xlsx_of

IN_TEXAS = TUTIENDA.model_copy(update={"region": "US", "language": "en"})
IN_SPAIN = TUTIENDA.model_copy(update={"region": "ES"})
HEADINGS = ["order_id", "customer_phone", "status", "purchase_date", "price", "product"]
CLEAN = [
    HEADINGS,
    ["0123", "+525588112299", "entregado", "2025-04-03", "1299.50", "lámpara, chica"],
    ["77", "+525588112200", "shipped", "2025-11-25", "80", "piñata"],
]
SPANISH = [
    ["Nº de pedido", "TELÉFONO ", "Estado", "Fecha de compra", "Precio", "Producto"],
    ['="0123"', "55 8811 2299", "Entregado", "03/04/2025", "1.299,50 $", "lámpara, chica"],
    ["77", "'+52 1 55 8811 2200", "EN CAMINO", "25/11/25 9:30", "80,00", " piñata\xa0"],
]
TYPED = [
    HEADINGS,
    ["0123", 5588112299, "entregado", date(2025, 4, 3), 1299.5, "lámpara, chica"],
    [77, 525588112200, "shipped", "25 de noviembre de 2025", "$80.00", "piñata"],
]


def one(business=TUTIENDA, mapping=None, **cells):
    cells = {"order_id": "1", "customer_phone": "+525588112299"} | cells
    return read(csv_of([cells, cells.values()]), business, **mapping or {})


@pytest.mark.parametrize(
    "content",
    [
        csv_of(CLEAN),
        csv_of(CLEAN, encoding="utf-8-sig"),
        csv_of(CLEAN, "\t", "utf-16"),
        csv_of(SPANISH, ";", "cp1252"),
        b"sep=;\r" + csv_of(SPANISH, ";").replace(b"\r\n", b"\r"),
        csv_of([["Pedidos"], [], CLEAN[0], [""] * 6, CLEAN[1], CLEAN[0], CLEAN[2], []]),
        csv_of([*CLEAN, ["Total", "", "", "", "1379.50", ""], ["Exported on Monday"]]),
        csv_of([*CLEAN, CLEAN[1]]).replace(b"1299.50", b'"$1,299.50"'),
        xlsx_of(orders=TYPED),
        xlsx_of(notes=[["Read me"]], empty=[], orders=[[], ["", "Ventas"], *TYPED]),
    ],
    ids=range(10),
)
def test_a_file_gives_the_same_orders_however_it_was_saved(content):
    assert orders_in(content) == [
        OrderRow("0123", "+525588112299", "entregado", purchase_date=date(2025, 4, 3))._replace(
            price=Decimal("1299.50"), product="lámpara, chica"
        ),
        OrderRow("77", "+525588112200", "en tránsito", purchase_date=date(2025, 11, 25))._replace(
            price=Decimal(80), product="piñata"
        ),
    ]


SHOPIFY = """\
Name,Financial Status,Fulfillment Status,Fulfilled at,Currency,Subtotal,Total,Created at,\
Lineitem name,Lineitem price,Billing Phone,Shipping Phone,Cancelled at,Phone,Id
#1,paid,fulfilled,2025-05-03 10:00:00 +0000,MXN,90,99,2025-05-02 03:00:00 +0000,Cap,40,\
5588112201,5588112202,,,901
#1,,,,,,,,Mug,50,,,,,
#2,paid,unfulfilled,,MXN,1,1,2025-05-02,Cap,1,none given,5588112202,,,902
#3,pending,unfulfilled,,MXN,1,1,2025-05-02,Cap,1,5588112201,,,5588112203,903
#4,paid,unfulfilled,,MXN,1,1,2025-05-02,Cap,1,5588112201,,2025-05-04 10:00:00 +0000,,904
#5,refunded,fulfilled,,MXN,1,1,2025-05-02,Cap,1,5588112201,,,,905
#6,partially_refunded,partial,,USD,1,1,2025-05-02,Cap,1,5588112201,,,,906
"""


def test_shopify_lines_make_one_order_priced_at_its_total_on_the_business_day():
    assert orders_in(SHOPIFY)[0] == OrderRow(
        "#1", "+525588112201", "en tránsito", None, None, date(2025, 5, 1), 99, "Cap, Mug"
    )


def test_shopify_status_comes_from_fulfilment_payment_and_cancellation():
    assert [order.status for order in orders_in(SHOPIFY)] == [
        *("en tránsito", "en preparación", "recibido", "cancelado", "cancelado", "en tránsito")
    ]


def test_the_first_whole_phone_of_the_buyer_counts():
    assert [order.customer_phone[-1] for order in orders_in(SHOPIFY)[:3]] == ["1", "2", "3"]


def test_a_price_in_another_currency_is_left_out():
    assert orders_in(SHOPIFY)[5].price is None
    assert one(price="20 €").orders[2].price is None
    assert one(price="MXN 20").orders[2].price == 20


def test_shipped_counts_as_delivered_only_after_the_days_that_the_owner_gives():
    def status(shipped_at):
        cells = {"status": "enviado", "purchase_date": "2025-01-01", "shipped_at": shipped_at}
        return one(mapping={"delivered_after_days": 5}, **cells).orders[2].status

    assert (status("2025-01-02"), status(TUTIENDA.today())) == ("entregado", "en tránsito")


def test_tiendanube_payment_received_is_no_delivery():
    content = """\
Número de orden;Fecha;Estado de la orden;Estado del pago;Estado del envío;Total;Teléfono;\
Teléfono para el envío;Nombre del producto;Identificador de la orden
1;02/05/2025 10:00:00;Abierta;Recibido;No está empaquetado;1500,00;No informado;5588112201;Mate;9
1;;;;;;;;Yerba;
2;02/05/2025;Cancelada;Pendiente;No está empaquetado;1,00;5588112201;;Mate;8
3;02/05/2025;Archivada;Recibido;Entregado;1,00;5588112201;;Mate;7
"""
    assert [(o.status, o.price, o.product) for o in orders_in(content.encode("latin-1"))] == [
        ("en preparación", 1500, "Mate, Yerba"),
        ("cancelado", 1, "Mate"),
        ("entregado", 1, "Mate"),
    ]


def test_woocommerce_repeats_the_total_and_lists_categories():
    content = """\
Order Number,Order Status,Phone (Billing),Order Total Amount,Item Name,Item Cost,Category
1,Completed,5588112201,300,Radio,100,"Ofertas, Electrónica"
1,Completed,5588112201,300,Cable,200,electronics
2,Failed,5588112201,300,Radio,100,electronics
,,,,Pan,200,Cocina
"""
    assert [(o.status, o.price, o.category, o.product) for o in orders_in(content)] == [
        ("en tránsito", 300, "electronics", "Radio, Cable"),
        ("recibido", 300, None, "Radio, Pan"),
    ]


def test_a_mapping_names_columns_and_words_and_adds_up_lines():
    content = "Ticket,Cel,Paso,Precio,Piezas\n9,5588112201,Cerrado,10.50,2\n9,,,1.000,1\n"
    columns = {"order_id": "ticket", "customer_phone": "Cel", "status": "Paso"}
    columns |= {"line_price": "Precio", "quantity": "Piezas"}
    [order] = orders_in(
        content, columns=columns, statuses={"delivered": "cerrado"}, decimal_mark=","
    )
    assert (order.status, order.price) == ("entregado", 1021)


@pytest.mark.parametrize(
    ("business", "other", "month", "shown"),
    [
        (TUTIENDA, "", 4, "the day first, as is usual"),
        (IN_TEXAS, "", 3, "the month first, as is usual"),
        (TUTIENDA, "12/25/2025", 3, "the month first, as other dates"),
        (IN_TEXAS, "25/12/2025", 4, "the day first, as other dates"),
    ],
)
def test_a_date_that_reads_two_ways_follows_the_file_then_the_locale(business, other, month, shown):
    reading = one(business, purchase_date="03/04/2025", eta=other)
    assert reading.orders[2].purchase_date.month == month
    assert shown in reading.spellings[0]


def test_three_digits_after_a_mark_are_thousands_only_where_that_mark_groups():
    assert (
        one(price="1,299").orders[2].price == one(IN_SPAIN, price="1.299").orders[2].price == 1299
    )
    assert "thousands or decimals" in one(price="1.299").findings.errors[0].message
    workbook = xlsx_of(a=[["id", "phone", "price"], [1, "+525588112299", 1.299]])
    assert orders_in(workbook, IN_SPAIN)[0].price == Decimal("1.30")


@pytest.mark.parametrize(
    ("column", "cell", "cause"),
    [
        ("customer_phone", "5.25588E+11", "lost digits"),
        ("order_id", "2,00001E+15", "lost digits"),
        ("customer_phone", "8811 2299", "not a whole phone"),
        ("purchase_date", "31/02/2025", "not a date"),
        ("purchase_date", "2099-01-01", "future"),
        ("price", "-5", "not an amount"),
        ("price", "1,29,9", "not an amount"),
        ("price", "1.30E+03", "not an amount"),
        ("price", "9" * 30, "not an amount"),
        ("status", "#¡REF!", "formula"),
    ],
)
def test_a_bad_cell_is_named_with_its_row_column_and_cause(column, cell, cause):
    [error] = one(**{column: cell}).findings.errors
    assert (error.row, error.column, error.value) == (2, column, cell)
    assert cause in error.message


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("1,5588112201,1,299.50,a", "more cells"),
        (",5588112201,1,a", "number is missing"),
        ("1,5588112201,1,a\n#1,5588112202,1,a", "Row 2 gives the same order another"),
        ("1,5588112201,5,a\n1,5588112201,5,b", "Row 2 has a price"),
    ],
)
def test_a_row_that_could_mean_two_things_is_an_error(rows, cause):
    [error] = read(f"id,phone,price,product\n{rows}").findings.errors
    assert cause in error.message


def test_workbook_errors_have_the_sheets_row_numbers():
    rows = [[], [], ["", "id", "phone"], ["", 2000000000000001, "5588112201"]]
    [error] = read(xlsx_of(a=rows)).findings.errors
    assert (error.row, "lost digits" in error.message) == (4, True)


def test_errors_are_all_counted_and_few_are_listed():
    findings = read("id,phone\n" + "1,x\n" * 500).findings
    assert (findings.error_count, len(findings.errors)) == (500, LISTED_ERRORS)


@pytest.mark.parametrize(
    ("content", "mapping", "cause"),
    [
        ("Ventas\n\n# de venta,Estado\n2000000000000001,Entregado", {}, "no column of phones"),
        ("id,phone,status\n1,,entregado", {}, "No order in the file has a whole phone"),
        ("id,phone\n", {}, "no orders"),
        ("", {}, "empty"),
        (b"\x89PNG\x81\x8d\x00\x00\x90", {}, "XLSX"),
        ("a,b\n1,2", {}, "heading for the order number"),
        ("id,phone,price,Price\n1,5588112201,1,2", {}, "Two columns"),
        ('id,phone,item\n1,5588112201,"tv\n2,5588112201,fan\n', {}, "Row 2 is not valid CSV"),
        ("id,phone,date\n1,5588112201,13/1/25\n2,5588112201,1/13/25", {}, "one way"),
        ("id,phone\n1,5588112201", {"columns": {"price": "Cost"}}, '"Cost", which the file lacks'),
        ("id,phone\n1,5588112201", {"colums": {}}, "colums"),
        (xlsx_of(a=CLEAN, b=CLEAN), {}, "Several sheets"),
        (xlsx_of(a=CLEAN), {"sheet": "b"}, 'no sheet "b"'),
        (xlsx_of(a=CLEAN)[:-200], {}, "not a readable XLSX"),
        (xlsx_of(a=[[""] * 5000 + ["x"], *[[]] * 9000, ["x"]]), {}, "limit of 25,000,000 cells"),
    ],
    ids=range(15),
)
def test_a_file_that_cannot_be_imported_says_why(content, mapping, cause):
    with pytest.raises(BadInput, match=cause):
        read(content, **mapping)


@pytest.mark.parametrize(
    ("module", "limit", "cause"),
    [
        (sheets, "MAX_BYTES", "larger than"),
        (sheets, "MAX_UNPACKED_BYTES", "unpacks to"),
        (lines, "MAX_ROWS", "rows"),
    ],
)
def test_a_file_past_a_limit_is_refused(monkeypatch, module, limit, cause):
    monkeypatch.setattr(module, limit, 1)
    with pytest.raises(Refused, match=cause):
        read(xlsx_of(a=CLEAN))


def test_both_languages_of_each_sentence_use_the_same_facts():
    for key, sentence in wording._sentences().items():
        es, en = ({part[1] for part in Formatter().parse(sentence[at])} for at in ("es", "en"))
        assert es - {None} == en - {None}, key


@given(
    st.decimals(0, 10**9, places=2),
    st.sampled_from(["es_MX", "es_AR", "es_ES", "en_US", "de_CH", "fr_FR"]),
    st.sampled_from(["{}", "${}", "{} €", "MXN {}"]),
)
def test_an_amount_with_cents_is_read_back_from_any_locale(amount, locale, frame):
    cell = sheets.text_of(frame.format(format_decimal(amount, "#,##0.00", locale=locale)))
    assert Amounts.of([cell], TUTIENDA, None).read(cell) == amount


@given(
    st.lists(st.dates(date(2000, 1, 1), date(2099, 1, 1)), max_size=4),
    st.sampled_from(
        ["%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y 9:05", "%Y/%m/%d", "%d-%b-%y", "%A, %B %d, %Y", "%Y%m%d"]
    ),
)
def test_one_unambiguous_date_settles_the_others(days, pattern):
    days = [*days, date(2025, 1, 20)]
    cells = [day.strftime(pattern) for day in days]
    assert list(map(Dates.of(cells, TUTIENDA, None).read, cells)) == days


@given(
    st.text(st.sampled_from("aÑñáéü¿€“”°船😀"), min_size=1, max_size=12),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_any_text_arrives_as_it_was_written(product, encoding):
    content = csv_of([["id", "phone", "item"], ["1", "5588112201", product]], ";", encoding)
    assert orders_in(content)[0].product == product


CELLS = st.text("0123456789.,/-:+ #$E'\"=TZ\0\n٣²", max_size=26) | st.text(max_size=8)


@settings(max_examples=300)
@given(st.lists(st.lists(CELLS, min_size=6, max_size=6), max_size=3))
def test_any_cells_give_storable_orders_or_clear_errors(rows):
    with suppress(Refused):
        for order in read(csv_of([HEADINGS, *rows])).orders.values():
            assert order.order_id and not any("\0" in str(value) for value in order)
            assert order.price is None or 0 <= order.price < 10**12


@settings(max_examples=200)
@given(st.integers(0, 5000), st.binary(max_size=6))
def test_a_damaged_file_is_read_or_refused_clearly(place, noise):
    def damaged(content):
        at = place % len(content)
        return content[:at] + noise + content[at + len(noise) :]

    workbook, inside = xlsx_of(a=TYPED), io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook)) as old, zipfile.ZipFile(inside, "w") as new:
        for name in old.namelist():
            new.writestr(name, damaged(old.read(name)) if "sheet1" in name else old.read(name))
    for content in (damaged(SHOPIFY.encode()), damaged(workbook), inside.getvalue()):
        with suppress(Refused):
            reading = read(content)
            assert reading.orders or reading.findings.errors
