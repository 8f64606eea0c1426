"""Numbers in digits or in words, and which of them name an order."""

import re

from mostrador.deciders.builtin.tokens import (
    NUMBER,
    ORDER_ID,
    PAUSES,
    Token,
    Tokens,
    joined,
    sound,
    word_at,
)

_COUNTING = (
    """cero uno dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince
    dieciseis diecisiete dieciocho diecinueve veinte veintiuno veintidos veintitres veinticuatro
    veinticinco veintiseis veintisiete veintiocho veintinueve""",
    """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen""",
)
_TENS = (
    "veinte treinta cuarenta cincuenta sesenta setenta ochenta noventa",
    "twenty thirty forty fifty sixty seventy eighty ninety",
)
_HUNDREDS = """ciento doscientos trescientos cuatrocientos quinientos seiscientos setecientos
    ochocientos novecientos"""
_VALUES = {word: n for row in _COUNTING for n, word in enumerate(row.split())}
_VALUES |= {word: n * 10 for row in _TENS for n, word in enumerate(row.split(), 2)}
_VALUES |= {word: n * 100 for n, word in enumerate(_HUNDREDS.split(), 1)}
_VALUES |= {"cien": 100, "hundred": 100, "mil": 1000, "thousand": 1000, "veintiun": 21}
_BY_SOUND = {sound(word): value for word, value in _VALUES.items() if len(word) > 4}
_ALSO_OTHER_WORDS = {"uno", "one", "mil"}

_NAMES_AN_ORDER = re.compile(
    r"(#|\b(pedidos?|orden(es)?|compra|folio|orders?|paquete|package|purchase)"
    r"( (numero|number|no|n|nº|id|i would|es el|es|is|[.:]))*)$"
)
_OTHER_BEFORE = re.compile(
    r"([$+]|\b(tel|telefono|cel|celular|whatsapp|phone|cell|cp|postal|zip|modelo|model|serie|rfc"
    r"|terminacion|termina en|ending( in)?|pague|costo|costaron|cobraron|paid|cost|cupon|coupon"
    r"|depto|interior|apt|ext|ano|year|las|los|mis|en|cuesta|vale|hace"
    r"|(deliver|ship) to|(llegan|entregan|envian|reparten) (al?|en el)|since)( (es|is|me|[.:]))*"
    r"|\b(calle|av|avenida|calzada)( [a-z.]+){1,3}( #)?"
    r"|\b(enero|febrero|marzo|abril|mayo|junio|julio|agosto|septiembre|octubre|noviembre"
    r"|diciembre) del?)$"
)
_SENDS_FOOD_TO = re.compile(
    r"(\{dish\}|\b(mand|envi|tra|llev)\w*melos)( ,)?( a domicilio)? (to|a|para) "
    r"(?!.*\b(pedido|orden|order)\b)([a-z.]+ ){0,4}[a-z]+( #| \{number\} ,)?$"
)
_UNIT = re.compile(
    r"%|pesos?|mxn|usd|dolar(es)?|dollars?|bucks|varos|soles|euros?|dias?|days?|horas?|hours?|hrs"
    r"|semanas?|weeks?|mes(es)?|months?|min(utos?|utes?)?|veces|times|piezas?|unidades|units?"
    r"|watts?|w|ml|gb|kg|puntos|points|personas|people|am|pm|street|st|avenue|ave"
)
_MEASURE = re.compile(
    r"\d+(w|v|ml|gb|kg|hz|mah|am|pm|hrs?|mxn|usd)|\d{4}-\d\d-\d\d|\d\d?-\d\d?-\d+"
)
_PHONE = re.compile(
    r"\+ ?\d[\d ()-]{7,17}\d|(?<![\w-])\(?\d{2,3}\)?[ .-]\d{3,4}[ .-]?\d{4}(?![\w-])"
)
_COUNTS_DISHES = re.compile(r"(de |al )?\{dish\}")
_COUNTED = re.compile(r"de |(\w+ )*\{dish\}")
_ID = re.compile(r"(?=.*\d)[a-z0-9_-]{1,40}")
_RULED_OUT = re.compile(r"\b(no|not)( (es|era|el|la|del|pedido|orden|order|the|#))*$")
_TAKEN_BACK = re.compile(r"([,.] )?(no [,.]|(no )?(perdon|digo|mejor dicho|sorry|i meant?)\b)")


def with_numbers(tokens: Tokens) -> list[Token]:
    """Each number, however it is written, as one token."""
    found: list[Token] = []
    index = 0
    while index < len(tokens):
        token, run = tokens[index], _spoken_run(tokens, index)
        if len(run) > 1 or (run and token.word not in _ALSO_OTHER_WORDS):
            found += _spoken(run)
        elif token.word.isascii() and token.word.isdigit():
            found.append(token._replace(word=NUMBER, value=token.word))
        else:
            found.append(token)
        index += len(run) or 1
    return found


def _value(word: str) -> int | None:
    return _VALUES.get(word, _BY_SOUND.get(sound(word)))


def _spoken_run(tokens: Tokens, start: int) -> Tokens:
    end = start
    while _value(word_at(tokens, end)) is not None:
        value, link = _value(tokens[end].word) or 0, word_at(tokens, end + 1)
        linked = (link == "y" and value in range(30, 100, 10)) or (link == "and" and value >= 100)
        end += 2 if linked and _value(word_at(tokens, end + 2)) else 1
    return tokens[start:end]


def _spoken(run: Tokens) -> list[Token]:
    """ "Cuarenta y cinco veintiuno" is 4521, as people read out an order's number."""
    groups: list[int] = []
    for token in run:
        if (value := _value(token.word)) is None:
            continue
        last = groups[-1] if groups else 0
        if last and (value == 1000 or token.word == "hundred"):
            groups[-1] += last % 1000 * (value - 1)
        elif last >= 20 and value and last % 10 ** len(str(value)) == 0:
            groups[-1] += value
        else:
            groups.append(value)
    digits = "".join(map(str, groups))
    values = [digits] if len(digits) > 2 else map(str, groups)
    return [Token(NUMBER, run[0].start, run[-1].end, value) for value in values]


def with_order_ids(tokens: Tokens, text: str) -> list[Token]:
    """Marks the order ids among phones, prices, dates and quantities."""
    phones = [range(*match.span()) for match in _PHONE.finditer(text)]
    named, likely = {}, {}
    for index, token in enumerate(tokens):
        value = token.value if token.word == NUMBER else token.word
        value = re.sub(r"^(\d{1,3})[.,](\d{3})$", r"\1\2", value)
        if not _ID.fullmatch(value) or _UNIT.fullmatch(word_at(tokens, index + 1)):
            continue
        ahead = joined(tokens[index + 1 : index + 4])
        if _COUNTS_DISHES.match(ahead) or (len(value) < 3 and _COUNTED.match(ahead)):
            continue
        before = joined(tokens[max(index - 5, 0) : index])
        if not value.isdigit():
            value = text[token.start : token.end]
        is_address = _SENDS_FOOD_TO.search(joined(tokens[max(index - 12, 0) : index]))
        if is_address or _OTHER_BEFORE.search(before) or not value.isascii():
            continue
        if _NAMES_AN_ORDER.search(before):
            named[index] = value
        elif _looks_like_an_id(value) and not any(token.start in phone for phone in phones):
            likely[index] = value
    lengths = {len(value) for value in named.values()}
    ids = named | {i: value for i, value in likely.items() if not named or len(value) in lengths}
    return [
        token._replace(word=ORDER_ID, value=ids[index]) if index in ids else token
        for index, token in enumerate(tokens)
    ]


def _looks_like_an_id(value: str) -> bool:
    return sum(map(str.isdigit, value)) >= 3 and not _MEASURE.fullmatch(value.lower())


def order_ids(tokens: Tokens) -> list[str]:
    """Without those that the customer rules out: "el 4521, perdón, el 4523"."""
    places = [index for index, token in enumerate(tokens) if token.word == ORDER_ID]
    meant = [
        index
        for index in places
        if not _RULED_OUT.search(joined(tokens[max(index - 4, 0) : index]))
        and not (index != places[-1] and _TAKEN_BACK.match(joined(tokens[index + 1 : index + 5])))
    ]
    return list(dict.fromkeys(tokens[index].value for index in meant or places))


def lone_number(tokens: Tokens) -> str | None:
    """The number of a short reply such as "es el 12", too small to be an id anywhere else."""
    words = [token for token in tokens if token.word not in PAUSES]
    numbers = [token.value for token in words if token.word == NUMBER]
    ends_with_it = len(numbers) == 1 and NUMBER in (words[-1].word, word_at(words, len(words) - 3))
    return numbers[0][:40] if ends_with_it and len(words) <= 6 else None
