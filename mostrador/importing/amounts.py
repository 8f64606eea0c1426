"""Amounts as shops and spreadsheets write them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from functools import cache
from typing import Self

from babel import numbers

from mostrador.domain.business import Business
from mostrador.importing.sheets import Number
from mostrador.importing.wording import Refused

CENT = Decimal("0.01")
LARGEST = Decimal(10**12) - 1

UNIT = r"(?:[A-Za-z]{0,3} ?[$€£¥₡₲]|[A-Z]{3}|S/\.?|Bs\.?|[QL]\.?|(?i:pesos|euros|m\.?n\.?))"
AMOUNT = re.compile(rf"({UNIT})? ?\+?([\d.,][\d.,'’ ]{{0,39}}?) ?({UNIT})?")
SCIENTIFIC = re.compile(r"\d[.,](\d{1,20})[Ee]\+?(\d\d?)")
WRITTEN_WITH = {
    ".": re.compile(r"(\d*|[1-9]\d{0,2}(?:[,'’ ]\d{3})+)(?:\.(\d+))?"),
    ",": re.compile(r"(\d*|[1-9]\d{0,2}(?:[.'’ ]\d{3})+)(?:,(\d+))?"),
}
SIGNS = {"€": "EUR", "EUROS": "EUR", "£": "GBP", "US$": "USD", "R$": "BRL", "MX$": "MXN"}


@dataclass(frozen=True)
class Amounts:
    """How one file writes them."""

    thousands_mark: str | None
    """What makes 1.299 or 1,299 more than a thousand."""
    declared: bool

    @classmethod
    def of(cls, cells: Iterable[str], business: Business, decimal_mark: str | None) -> Self:
        marks = {decimal_mark} if decimal_mark else set(filter(None, map(_proven_mark, cells)))
        if not marks:
            marks = {numbers.get_decimal_symbol(business.locale(business.language))}
        others = WRITTEN_WITH.keys() - marks
        return cls(others.pop() if len(others) == 1 else None, declared=bool(decimal_mark))

    def read(self, cell: str) -> Decimal:
        if (match := SCIENTIFIC.fullmatch(cell)) and len(match[1]) >= int(match[2]):
            return rounded(Decimal(cell.replace(",", ".")))  # No digit of the whole part is lost.
        if not (match := AMOUNT.fullmatch(cell)):
            raise Refused("bad_amount")
        figure = match[2]
        readings = {".": Decimal(figure)} if isinstance(cell, Number) else _readings(figure)
        if len(set(readings.values())) > 1:
            is_thousands = self.thousands_mark is not None and self.thousands_mark in figure
            # Prices seldom have three decimals, so a thousandth of the price is never a guess.
            if not is_thousands and not self.declared:
                raise Refused("unclear_amount")
            return rounded(max(readings.values()) if is_thousands else min(readings.values()))
        if not readings:
            raise Refused("bad_amount")
        return rounded(next(iter(readings.values())))


def rounded(amount: Decimal) -> Decimal:
    if amount > LARGEST:
        raise Refused("bad_amount")
    return amount.quantize(CENT, ROUND_HALF_UP)


def currency_in(cell: str) -> str | None:
    """The currency that an amount or a currency cell names, where it names just one."""
    match = AMOUNT.fullmatch(cell)
    units = (
        unit.upper().replace(" ", "") for unit in (match.group(1, 3) if match else [cell]) if unit
    )
    return next((code for unit in units if (code := SIGNS.get(unit, unit)) in _currencies()), None)


@cache
def _currencies() -> set[str]:
    return numbers.list_currencies()


def _readings(figure: str) -> dict[str, Decimal]:
    """The figure's value under each decimal mark that it could be written with."""
    return {
        mark: Decimal(re.sub(r"\D", "", match[1]) + "." + (match[2] or "0"))
        for mark, pattern in WRITTEN_WITH.items()
        if (match := pattern.fullmatch(figure))
    }


def _proven_mark(cell: str) -> str | None:
    match = AMOUNT.fullmatch(cell)
    readings = _readings(match[2]) if match else {}
    return next(iter(readings)) if len(readings) == 1 else None
