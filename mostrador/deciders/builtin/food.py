"""The calls of a restaurant: an order and its corrections, and questions about the menu."""

from collections.abc import Sequence

from mostrador.deciders.builtin.basket import Line, amended
from mostrador.deciders.builtin.details import checkout_in
from mostrador.deciders.builtin.reader import Passage
from mostrador.deciders.builtin.requests import (
    CANCEL,
    COMPLAIN,
    HAND_OFF,
    ORDER,
    SURE,
    Request,
)
from mostrador.deciders.builtin.tokens import DISH, NUMBER
from mostrador.domain.base import Facts
from mostrador.domain.calls import Call
from mostrador.domain.decisions import Situation
from mostrador.domain.restaurant.settings import Restaurant

ASK_ITEMS = Call(tool="ask", arguments={"what": "items"})
_INQUIRING = frozenset({"price", "stock", "what", "when", "where", "how", "hours"})


def menu_questions(passage: Passage) -> list[Call]:
    dishes = [token for token in passage.tokens if token.word == DISH]
    named = {dish.group for dish in dishes if dish.value}
    wanted = [("item", dish.value) for dish in dishes if dish.value]
    wanted += [("group", dish.group) for dish in dishes if dish.group not in named]
    arguments = [dict([pair]) for pair in dict.fromkeys(wanted)]
    if not 0 < len(arguments) <= 3:
        arguments = [{}]
    return [Call(tool="check_menu", arguments=one) for one in arguments]


class Waiter:
    def __init__(self, situation: Situation, restaurant: Restaurant) -> None:
        self._restaurant, self._situation = restaurant, situation
        self._so_far = _order_so_far(situation)
        self._lines = [
            Line(item, restaurant.menu[item].group, line.get("quantity", 1), line.get("note", ""))
            for line in self._so_far.get("items", ())
            if (item := line["item"]) in restaurant.menu
        ]

    def is_amended_by(self, request: Request) -> bool:
        """Fragments such as "mejor 4" or "sin cebolla" mean little to the classifier alone."""
        passage = request.passage
        if request.tool in (ORDER, HAND_OFF) or (request.tool == CANCEL and passage.order_ids):
            return False
        is_question = "?" in passage.words or bool(passage.meanings & _INQUIRING)
        if is_question and request.chance >= SURE:
            return False
        if not self._lines:
            has_count = NUMBER in passage.words and not is_question and request.tool != COMPLAIN
            return has_count and self._dish_on_offer() is not None and request.chance < SURE
        if request.tool == COMPLAIN and request.sure and "arrive" in passage.meanings:
            return False
        lines = amended(self._lines, passage.tokens, passage.text, self._restaurant)
        checkout = checkout_in(passage, self._so_far) | {"items": self._so_far["items"]}
        return lines != self._lines or checkout != self._so_far

    def calls(self, request: Request, message: Passage) -> list[Call]:
        """`message` is the whole of it, for an address or a coupon in another sentence."""
        lines, checkout = self._lines, self._so_far
        if not lines and DISH not in message.words and (line := self._dish_on_offer()):
            lines = [line] if NUMBER in message.words or "want" not in message.meanings else []
        for passage in reversed(request.passages):
            lines = amended(lines, passage.tokens, passage.text, self._restaurant)
            checkout = checkout_in(message if passage is request.passage else passage, checkout)
        if not lines and DISH in message.words and not self._lines:  # "¿Hay pastor? Dame tres."
            lines = amended([], message.tokens, message.text, self._restaurant)
        groups = self._restaurant.groups
        vague = [
            ln.group
            for ln in lines
            if not ln.item and (ln.note.startswith("de ") or not groups[ln.group].default)
        ]
        if vague or not lines:
            return [*self._menus(vague, message), ASK_ITEMS]
        items = [
            {"item": ln.item or groups[ln.group].default, "quantity": ln.quantity, "note": ln.note}
            for ln in lines
        ]
        return [Call(tool=ORDER, arguments={**checkout, "items": items})]

    def _menus(self, groups: Sequence[str], message: Passage) -> list[Call]:
        """What there is to choose from, when they asked for something vague or not on the menu."""
        if "check_menu" not in self._situation.tools:
            return []
        unknown = [{}] if not groups and "food" in message.meanings else []
        wanted: list[Facts] = [*({"group": group} for group in dict.fromkeys(groups)), *unknown]
        return [Call(tool="check_menu", arguments=arguments) for arguments in wanted]

    def _dish_on_offer(self) -> Line | None:
        """The one dish that they have just asked about."""
        last = self._situation.earlier[-1].receipts if self._situation.earlier else ()
        items = [r.call.arguments.get("item") for r in last if r.tool == "check_menu"]
        dish = self._restaurant.menu.get(items[0] or "") if len(items) == 1 else None
        return Line(str(items[0]), dish.group) if dish else None


def _order_so_far(situation: Situation) -> Facts:
    """The order that waits for a yes, or the one that has just met a snag, such as a sold-out dish."""
    for call in situation.proposed:
        if call.tool == ORDER:
            return call.arguments
    last = situation.earlier[-1].receipts if situation.earlier else ()
    refused = [r.call.arguments for r in last if r.tool == "quote_order" and not r.result.ok]
    fields = situation.tools[ORDER].arguments.model_fields
    return {name: value for name, value in refused[-1].items() if name in fields} if refused else {}
