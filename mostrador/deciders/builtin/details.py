"""Days, places, coupons and the other small facts that fill a call."""

import re
from contextlib import suppress
from datetime import date, timedelta
from typing import get_args

from mostrador.deciders.builtin.reader import Passage
from mostrador.deciders.builtin.tokens import (
    DISH,
    NUMBER,
    ORDER_ID,
    STOPS,
    vocabulary,
    word_at,
    written,
)
from mostrador.domain.base import Facts
from mostrador.domain.business import Business
from mostrador.domain.restaurant.contracts import Weekday
from mostrador.domain.text import fold

_WEEK: tuple[str, ...] = get_args(Weekday)
_SEMANA = "lunes martes miercoles jueves viernes sabado domingo".split()
_NOW = vocabulary("ahora ahorita now")
_DAYS = dict(zip((*_WEEK, *_SEMANA), _WEEK * 2, strict=True))
_DAYS |= dict.fromkeys(["hoy", "today", "tonight", *_NOW], "today")
_DAYS |= dict.fromkeys(["manana", "tomorrow"], "tomorrow")
_DAY = re.compile(rf"(?<!la )(?<!esta )\b({'|'.join(_DAYS)})s?\b")
_MONTHS = (
    "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre "
    "january february march april may june july august september october november december"
).split()
_MONTH = "|".join(_MONTHS)

_FAULTS = {"cold": "cold_food", "late": "late_delivery", "rude": "bad_service"}
_FAULTS |= {"wrong": "wrong_order", "incomplete": "wrong_order"}

_DELIVERS = re.compile(
    r"\b(domicilio|deliver\w*|envio|entreg\w+|a mi (casa|oficina)|to my (place|house|office|hotel)"
    r"|colonia|col|calle|avenida|av|cp|direccion|address|vivo en"
    r"|(mand|envi|trae|traig|llev|send|bring)\w* .*\b(a|al|to) (?!(las? )?\{|go\b|nombre))"
)
_PICKS_UP = re.compile(r"\b(recog\w+|recojo|paso (por|en|a)|para llevar|pick( \w+)? ?up|to go)\b")
_BEFORE_A_PLACE = vocabulary("a al en hasta para to in at es is :")
_STARTS_A_PLACE = vocabulary("colonia col calle avenida av calzada cp")
_LEADS_UP = _BEFORE_A_PLACE | vocabulary("el la los las the y and , ¿")
_NO_PLACE = vocabulary(
    """domicilio mi my me llevar recoger go cuanto que nombre donde hoy casa partir ver pedir
    deliver delivery por please tiempo traer llegar entregar envio un una a ser"""
) | {DISH}
_AFTER_A_PLACE = (STOPS - {"."}) | vocabulary(
    "y and por please con with gracias thanks cuanto how pago si llegan tienen"
)
_STREET_AND_NUMBER = re.compile(r"([a-z.]+ ){1,5}(# )?\{(number|order)\}")
_AN_EDIT = re.compile(r"(no , )?(mejor|que|make|sin|con|solo|only|just|y|and|no|si|quita\w*)\b")
_IN_AN_ADDRESS = vocabulary("polite location delivery taste day")
_CODE = re.compile(r"\b(?=[\w-]*[A-Za-z])[A-Za-z0-9][A-Za-z0-9-]{3,39}\b")
_NAMES_A_CODE = re.compile(r"(cupon|codigo|coupon|code)( (es|is|de descuento))?\W*$")


def day_in(passage: Passage) -> str | None:
    """A weekday, "today" or "tomorrow". Of several, none: the whole week answers better."""
    names = set(_DAY.findall(passage.line))
    days = {_DAYS[name] for name in names - _NOW or names}
    days = days & set(_WEEK) or days
    return days.pop() if len(days) == 1 else None


def date_in(passage: Passage, business: Business) -> date | None:
    """A date without a year is the next one to come."""
    text, today = fold(passage.text), business.today()
    with suppress(ValueError):
        if match := re.search(r"\b\d{4}-\d\d-\d\d\b", text):
            return date.fromisoformat(match[0])
        if parts := _day_month_year(text, month_first=business.region == "US"):
            found = date(parts[2] or today.year, parts[1], parts[0])
            return found if parts[2] or found >= today else found.replace(year=today.year + 1)
        if day := day_in(passage):
            ahead = {"today": 0, "tomorrow": 1 + ("pasado manana" in passage.line)}.get(day)
            if ahead is None:
                ahead = (_WEEK.index(day) - today.weekday() - 1) % 7 + 1
            return today + timedelta(ahead)
    return None


def _day_month_year(text: str, *, month_first: bool) -> tuple[int, int, int] | None:
    if match := re.search(r"\b(\d\d?)/(\d\d?)(?:/(?:20)?(\d\d))?\b", text):
        day, month = (match[2], match[1]) if month_first else (match[1], match[2])
        return int(day), int(month), 2000 + int(match[3]) if match[3] else 0
    number = r"\b(?P<day>\d\d?)(st|nd|rd|th)?\b"
    for order in (rf"{number} (de |of )?(?P<month>{_MONTH})\b", rf"\b(?P<month>{_MONTH}) {number}"):
        if match := re.search(rf"{order}(,? (del? )?(?P<year>20\d\d))?", text):
            return (
                int(match["day"]),
                _MONTHS.index(match["month"]) % 12 + 1,
                int(match["year"] or 0),
            )
    return None


def faults_in(passage: Passage) -> list[str]:
    """Kinds of complaint, in the order in which they are named."""
    affirmed = (m.concept for m in passage.mentions if not m.mood)
    return list(dict.fromkeys(_FAULTS[concept] for concept in affirmed if concept in _FAULTS))


def place_in(passage: Passage, *, expected: bool = False) -> str | None:
    """`expected`: we have just asked where, so the place may come with nothing before it."""
    tokens = passage.tokens
    for index, token in enumerate(tokens):
        start = index
        while start < index + 4 and word_at(tokens, start) in _LEADS_UP:
            start += 1
        word = word_at(tokens, start)
        is_postcode = word in (NUMBER, ORDER_ID) and len(tokens[start].value) == 5
        is_led = token.word in _BEFORE_A_PLACE or (expected and index == 0)
        is_name = word.isalpha() and word not in _NO_PLACE
        if (is_led and is_name) or is_postcode or word in _STARTS_A_PLACE:
            return written(tokens[start : _end_of_place(passage, start)], passage.text)
    return None


def _end_of_place(passage: Passage, start: int) -> int:
    words, end = passage.words, start + 1
    while end < min(len(words), start + 16) and words[end] not in _AFTER_A_PLACE:
        is_full_stop = words[end] == "." and words[end - 1] not in _STARTS_A_PLACE
        if is_full_stop or words[end] == DISH or words[end : end + 2] == [NUMBER, DISH]:
            break
        end += 1
    return end - (words[end - 1] == ",")


def coupon_in(passage: Passage) -> str | None:
    for match in _CODE.finditer(passage.text):
        code, has_digit = match[0], any(map(str.isdigit, match[0]))
        is_named = _NAMES_A_CODE.search(
            fold(passage.text[max(match.start() - 30, 0) : match.start()])
        )
        stands_out = code.isupper() and not passage.text.isupper()
        looks_like_one = re.match(r"(?i)(?!pedido|orde[nr])[a-z]{3}.*\d", code) is not None
        if looks_like_one or (is_named and (has_digit or stands_out)):
            return code
    return None


def _is_an_address(passage: Passage, so_far: Facts) -> bool:
    """A message that is nothing else, for an order that is to be delivered."""
    if not so_far.get("delivery") or DISH in passage.words or coupon_in(passage):
        return False
    is_wanted = "place" not in so_far or bool(_STREET_AND_NUMBER.match(passage.line))
    is_an_edit = bool(_AN_EDIT.match(passage.line))
    return is_wanted and not is_an_edit and passage.meanings <= _IN_AN_ADDRESS


def checkout_in(passage: Passage, so_far: Facts) -> Facts:
    """Delivery, coupon and points, laid over what the order already had."""
    checkout, said = dict(so_far), passage.meanings
    if _PICKS_UP.search(passage.line) or "not:delivery" in said:
        checkout = {k: v for k, v in checkout.items() if k not in ("delivery", "place")}
    elif (is_address := _is_an_address(passage, so_far)) or _DELIVERS.search(passage.line):
        place = place_in(passage, expected=is_address)
        checkout |= {"delivery": True} | ({"place": place} if place else {})
    if coupon := coupon_in(passage):
        checkout["coupon"] = coupon
    elif "not:promotion" in said:
        checkout.pop("coupon", None)
    if "not:points" in said:
        checkout.pop("use_points", None)
    elif "points" in said and not said & {"what", "how"}:
        checkout["use_points"] = True
    return checkout
