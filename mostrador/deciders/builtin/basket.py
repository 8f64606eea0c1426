"""The lines of a food order, as a message starts them or corrects them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from mostrador.deciders.builtin.tokens import (
    DISH,
    NUMBER,
    PAUSES,
    Tokens,
    joined,
    vocabulary,
    word_at,
    written,
)
from mostrador.domain.restaurant.settings import Restaurant

_ONE = vocabulary("un una uno otro otra a an one another")
_BUNDLES = {"docena": 12, "docenas": 12, "dozen": 12, "par": 2, "couple": 2, "pair": 2}
_BEFORE_A_DISH = vocabulary(
    """de del al of mas more orden ordenes order orders pieza piezas x vaso vasos botella
    botellas lata latas glass glasses bottle bottles can cans large small grande grandes chico
    chica chicos chicas ricos ricas buenos los las the your sus tus esos esas solo sola extra"""
)
_NOTE = re.compile(
    r"(con|sin|with|without|hold|extra|bien|muy|poca|poco|mucha|mucho|doble|salsa|easy on"
    r"|no (onions?|cilantro|salsa|ice|cheese|pineapple|sauce|spicy)|que no pique)\b"
    r"(?! (un|una|a|an|\{number\}|(mis?|my|el|los|the) (cupon|codigo|puntos|points|coupon|code)"
    r"|cupon|codigo|puntos|points|coupon|code|tarjeta|efectivo|card|cash|envio|entrega|delivery"
    r"|eso|hambre|gracias|amable|buen\w+|(el|la|los|las|the) \{dish\})(?!\w))"
)
_ENDS_A_NOTE = PAUSES | _ONE | {NUMBER}
_ENDS_A_NOTE |= vocabulary("por para please for to gracias thanks pero but mejor tambien")
_FOR_A_DRINK = re.compile(r"\b(hielos?|ice|azucar|sugar|frias?|popote|straw)\b")
_REMOVES = re.compile(
    r"\b(quit\w+|elimin\w+|borr\w+|cancel\w*|olvid\w+|saca(r|le|la|lo)?|sin|menos"
    r"|ya no|no quiero|nada de"
    r"|no me (pongas|mandes|des)|remove|drop|skip|scratch|forget|without|take (off|out)|not want"
    r"|no|not|ni|(en (vez|lugar)|instead) (de|del|of)|cambia\w*|swap|change|replace|switch)"
    r"( (el|la|los|las|de|del|me|le|the|my|mis?|un|una|uno|one|a|\{number\}))*$"
)
_SWAPS = re.compile(r"\b(vez|lugar|instead|cambia\w*|swap|change|replace|switch)\b")
_CORRECTS = re.compile(
    r"\b(mejor|sean?|digo|perdon|eran|entonces|bueno|actually|make (it|that|them|those)"
    r"|rather|instead|i meant?|then|sorry|cambia\w*|change)\b"
)
_ADDS = re.compile(
    r"\b((?<!nada )mas|otr[oa]s?|agreg\w+|anad\w+|suma\w*|tambien|more|another|add|also|too)\b"
)
_ONLY = re.compile(r"(no , |mejor )*(solo|solamente|nada mas|only|just)\b")
_LEADS_TO_A_COUNT = re.compile(r"(^|\b(no ,|solo|only|just|\w*me|quiero|das?|want|take|have|get))$")
_EACH = re.compile(r"(de |of )?(cada|each)\b")
_AFTER_A_COUNT = (
    PAUSES
    | vocabulary("y and por please mas more menos less nada entonces instead mejor gracias")
    | {""}
)


@dataclass
class Line:
    item: str
    """Empty while the customer has named only its group."""
    group: str
    quantity: int = 1
    note: str = ""
    is_off_menu: bool = False
    is_gap: bool = False
    """Left by a dish that ran short. Unlike a vague line, it need not be filled."""


def amended(lines: Sequence[Line], tokens: Tokens, text: str, restaurant: Restaurant) -> list[Line]:
    return _Basket([replace(line) for line in lines], tokens, text, restaurant).read()


def _count_at(tokens: Tokens, index: int) -> tuple[int, int] | None:
    """A quantity that starts here, and where it ends."""
    word, following = word_at(tokens, index), word_at(tokens, index + 1)
    if word in ("media", "half"):
        ends = [end for end in (index + 1, index + 2) if word_at(tokens, end) in _BUNDLES]
        return (6, ends[0] + 1) if ends else None
    if word in _BUNDLES:
        return _BUNDLES[word], index + 1
    if word == NUMBER or (word in _ONE and following != NUMBER):
        count = int(tokens[index].value[:9] or 1)
        bundle = _BUNDLES.get(following)
        return (count * bundle, index + 2) if bundle else (count, index + 1)
    return None


class _Basket:
    """Reads a message from left to right. Each dish, count or note edits the lines so far."""

    def __init__(self, lines: list[Line], tokens: Tokens, text: str, menu: Restaurant) -> None:
        self._lines, self._tokens, self._text, self._menu = lines, tokens, text, menu
        self._named: list[Line] = []
        self._uncounted: list[Line] = []
        self._swapped_out: Line | None = None
        self._each = 0
        self._spare: list[int] = []
        """Counts that come before their dishes: "tres y dos, pastor y suadero"."""
        self._done = 0
        """Where the last edit ended."""

    def read(self) -> list[Line]:
        index = 0
        while index < len(self._tokens):
            if end := self._note(index) or self._counted(index) or self._dish(index, None):
                self._done = end
            index = end or index + 1
        keeps_only = self._uncounted and _ONLY.match(joined(self._tokens[:4]))
        lines = [line for line in self._lines if self._is_new(line) or not keeps_only]
        return [line for line in lines if line.quantity > 0 and not line.is_gap]

    def _lead(self, index: int) -> str:
        return joined(self._tokens[max(self._done, index - 8) : index])

    def _ahead(self, index: int, length: int) -> str:
        return joined(self._tokens[index : index + length])

    def _counted(self, index: int) -> int | None:
        if not (found := _count_at(self._tokens, index)):
            return None
        count, end = found
        if _EACH.match(self._ahead(end, 2)):
            return self._of_each(count, end)
        if self._uncounted and index == self._done and self._ahead(end, 2) == f"{DISH} {NUMBER}":
            return self._recount(count, index, end)  # "Pastor 2 suadero 3."
        dish = end
        while word_at(self._tokens, dish) in _BEFORE_A_DISH:
            dish += 1
        if word_at(self._tokens, dish) == DISH:
            return self._dish(dish, count)
        if _NOTE.match(self._ahead(end, 3)) and self._named:
            return self._some_of_them(count, end)
        is_bare = word_at(self._tokens, end) in _AFTER_A_COUNT
        is_other = re.search(
            r"\b(somos|son|las?|para|for|at|are|en|mesa|table|#)$", self._lead(index)
        )
        return self._recount(count, index, end) if is_bare and not is_other else None

    def _dish(self, index: int, count: int | None) -> int | None:
        token = self._tokens[index]
        if token.word != DISH:
            return None
        lead, after = self._lead(index), self._ahead(index + 1, 2)
        if count is None and self._spare:
            count = self._spare.pop(0)
        line = Line(token.value, token.group, self._each or 1 if count is None else count)
        if _REMOVES.search(lead) or re.fullmatch(r"(ya )?no( [,.])?", after):
            self._remove(line, count, swap=bool(_SWAPS.search(lead)))
            return index + 1
        if not line.item and re.match(r"de (?!cada|\{number)", after):
            line.is_off_menu = True
        adds = bool(_ADDS.search(f"{lead} {word_at(self._tokens, index + 1)}"))
        corrects = bool(_CORRECTS.search(lead)) or bool(
            re.fullmatch(r"(instead|mejor)( \W| please)?", after)
        )
        line = self._place(line, count, adds=adds, corrects=corrects and not adds)
        self._named.append(line)
        if count is None:
            self._uncounted.append(line)
        return index + 1

    def _place(self, line: Line, count: int | None, *, adds: bool, corrects: bool) -> Line:
        kin = [old for old in self._lines if old.group == line.group]
        same = [old for old in kin if line.item in (old.item, "")]
        earlier = [old for old in same if corrects or count is None or not self._is_new(old)]
        vague = [old for old in kin if not old.item and old.quantity > 0]
        if count is not None and earlier:
            vague = [old for old in vague if not old.is_gap]
        if swapped := self._swapped_out:
            self._swapped_out, line.quantity = None, count or swapped.quantity
        elif line.item and vague:
            # "Cinco tacos: tres de pastor y dos de suadero."
            line.quantity = count or self._each or vague[-1].quantity
            vague[-1].quantity -= line.quantity
        elif earlier and (
            line.item or (count is not None and (corrects or adds or len(earlier) == 1))
        ):
            old = earlier[-1]
            old.quantity = old.quantity + line.quantity if adds else count or old.quantity
            return old
        elif same and not line.item and count is None:
            self._named += same[:-1]
            return same[-1]
        elif corrects and kin:
            kin[-1].item, kin[-1].quantity = line.item, count or kin[-1].quantity
            return kin[-1]
        self._lines.append(line)
        return line

    def _is_new(self, line: Line) -> bool:
        return any(line is named for named in self._named)

    def _remove(self, line: Line, count: int | None, *, swap: bool) -> None:
        kin = [old for old in self._lines if old.group == line.group]
        for old in [old for old in kin if line.item in (old.item, "")]:
            if swap and self._named and self._named[-1] is not old:
                if self._uncounted:  # "Jamaica en vez de horchata."
                    self._uncounted[-1].quantity = old.quantity
            elif swap:
                self._swapped_out = replace(old)
            old.quantity -= old.quantity if swap or count is None else count
            if count is not None:
                break

    def _recount(self, count: int, index: int, end: int) -> int | None:
        """A count with no dish after it: "de pastor dame 3", "mejor 4", "uno más"."""
        around = f"{self._lead(index)} {self._ahead(index, end - index + 1)}"
        if self._swapped_out:  # "Cambia los de pastor a 5."
            self._lines.append(replace(self._swapped_out, quantity=count))
            self._swapped_out = None
            return end
        if not self._lines:
            if word_at(self._tokens, index) == NUMBER:
                self._spare.append(count)
            return None
        line = (self._named or self._lines[:1])[-1]
        if _REMOVES.search(self._lead(index)) or word_at(self._tokens, end) in ("menos", "less"):
            line.quantity = count if _SWAPS.search(around) else line.quantity - count
        elif _ADDS.search(around):
            line.quantity += count
        elif self._uncounted and self._uncounted[-1] is line and index - self._done <= 5:
            line.quantity = count
            self._uncounted.pop()
        elif _CORRECTS.search(around) or _LEADS_TO_A_COUNT.search(
            joined(self._tokens[:index][-2:])
        ):
            line.quantity = count
        else:
            return None
        return end

    def _of_each(self, count: int, end: int) -> int:
        end += 2 if word_at(self._tokens, end) in ("de", "of") else 1
        end += word_at(self._tokens, end) in _ONE
        self._each = count
        listed = any(token.word == DISH and token.value for token in self._tokens)
        if word_at(self._tokens, end) == DISH and not listed:
            group = self._tokens[end].group
            dishes = self._menu.menu.items()
            self._lines += [Line(key, group, count) for key, dish in dishes if dish.group == group]
            return end + 1
        for line in self._uncounted or ([] if listed else self._lines):
            line.quantity = count if line.item else 0
        return end

    def _some_of_them(self, count: int, end: int) -> int:
        """ "Cuatro de pastor, dos sin cebolla." """
        whole = next((line for line in reversed(self._named) if not line.note), self._named[-1])
        whole.quantity -= count if not whole.note else 0
        self._lines.append(part := replace(whole, quantity=count, note=""))
        self._named.append(part)
        return end

    def _note(self, index: int) -> int | None:
        if not self._lines or not _NOTE.match(self._ahead(index, 3)):
            return None
        end = index + 1
        if word_at(self._tokens, index) in ("sin", "without") and self._is_ordered(end):
            return None
        while end < len(self._tokens) and not self._ends_a_note(end):
            end += 1
        if end == index + 1:
            return None
        note = written(self._tokens[index:end], self._text)
        for line in self._noted(index, bool(_FOR_A_DRINK.search(joined(self._tokens[index:end])))):
            line.note = note
        return end

    def _is_ordered(self, index: int) -> bool:
        """ "Sin horchata" removes a line; "sin queso", just after a dish, is a note."""
        named = self._tokens[index].value if word_at(self._tokens, index) == DISH else None
        follows_a_dish = word_at(self._tokens, index - 2) == DISH
        return not follows_a_dish and any(line.item == named for line in self._lines)

    def _ends_a_note(self, index: int) -> bool:
        word = self._tokens[index].word
        if word in ("y", "and"):
            return bool(
                re.match(r"(l[oa]s?|el|de|the|me|\{dish\}|$)(?!\w)", self._ahead(index + 1, 1))
            ) or (self._ends_a_note(index + 1))
        return word in _ENDS_A_NOTE

    def _noted(self, index: int, for_a_drink: bool) -> list[Line]:
        """A note that stands apart is about the main dishes, which people name first."""
        if (
            self._named
            and index - self._done <= 1
            and word_at(self._tokens, index - 1) not in PAUSES
        ):
            return self._named[-1:]
        main = [line for line in self._lines if line.group == self._lines[0].group]
        return self._lines[-1:] if for_a_drink else main
