"""Telling two requests in one message from one request in two sentences."""

from itertools import pairwise

from mostrador.deciders.builtin.concepts import DENIED, SUPPOSED
from mostrador.deciders.builtin.escalation import is_a_precaution
from mostrador.deciders.builtin.examples import UNSUPPORTED
from mostrador.deciders.builtin.reader import Passage, Reader
from mostrador.deciders.builtin.requests import (
    CANCEL,
    CLARIFY,
    COMPLAIN,
    HAND_OFF,
    LOOKUP,
    NO_REQUEST,
    ORDER,
    REPLACE,
    SURE,
    WHICH,
    Request,
    is_ever_denied,
    request_in,
    subject_of,
)
from mostrador.deciders.builtin.tokens import DISH, JOINS, NUMBER, STOPS, vocabulary

_ABOUT_AN_ORDER = frozenset({LOOKUP, "list_orders", REPLACE, CANCEL, COMPLAIN, HAND_OFF})
_ASKING = vocabulary("what when where how can stock price menu hours invoice")
POINTING = vocabulary("order ordered theirs goods greeting polite thanks what mind span day")
"""Concepts that say which order is meant, and not what to do with it."""


def requests_in(message: Passage, reader: Reader) -> list[Request]:
    def read(start: int, end: int) -> Request:
        part = message.part(start, end)
        return request_in(part, reader.chances(part))

    whole, cuts = read(0, len(message.tokens)), message.cuts
    if len(cuts) <= 2:
        return [whole]
    clauses = [(start, end, read(start, end)) for start, end in pairwise(cuts)]
    anchors = [clause for clause in clauses if _stands_alone(clause[2], message)]
    edges = [0]
    for (_, end, left), (start, _, right) in pairwise(anchors):
        is_same = subject_of(left.label) == subject_of(right.label)
        if not is_same or (left.tool == "check_menu" and DISH in right.passage.words):
            between = [cut for cut in cuts if end <= cut <= start]
            edges.append(max(between, key=lambda cut: _clearness(message, edges[-1], cut)))
    if len(edges) > 1:
        parts = [read(start, end) for start, end in pairwise([*edges, cuts[-1]])]
        if separate := _separate(parts):
            return separate
    if whole.label in (UNSUPPORTED, CLARIFY, WHICH):
        return [_drowned(whole, [request for _, _, request in clauses], reader) or whole]
    return [whole]


def _drowned(whole: Request, clauses: list[Request], reader: Reader) -> Request | None:
    """A clear request lost among chatter, or beside what the customer does not want."""
    message = whole.passage
    affirmed = [c.passage for c in clauses if not any(DENIED in m for m in c.passage.meanings)]
    if 0 < len(affirmed) < len(clauses):
        rest = Passage(message.text, [token for part in affirmed for token in part.tokens])
        clauses = [request_in(rest, reader.chances(rest))]
    elif whole.chance >= SURE:
        return None
    clear = [
        c for c in clauses if _stands_alone(c, message) and not is_ever_denied(message, c.tool)
    ]
    best = max(clear, key=lambda request: request.chance, default=None)
    if best is None or (best.tool == HAND_OFF and len(clauses) > 1):
        return None
    return Request(best.label, message, best.chance, sure=best.tool == HAND_OFF)


def _clearness(message: Passage, start: int, cut: int) -> tuple[bool, bool, bool]:
    """The best cut leaves an order on each side, and falls at a full stop or an "and"."""
    sides = message.part(start, cut), message.part(cut, len(message.tokens))
    is_stop = message.words[cut - 1] in STOPS or message.words[cut] == "¿"
    return all(side.order_ids for side in sides), is_stop, message.words[cut] in JOINS


def _stands_alone(request: Request, message: Passage) -> bool:
    said = request.passage.meanings
    if request.label in NO_REQUEST or request.label == WHICH or request.chance < SURE:
        return False
    if any(meaning.startswith(SUPPOSED) for meaning in said):
        return False
    if request.tool == ORDER:
        is_asked_for = NUMBER in request.passage.words or message.meanings & {"want", "give"}
        return DISH in request.passage.words and bool(is_asked_for)
    if request.tool == HAND_OFF and is_a_precaution(message):
        return request.label != f"{HAND_OFF}.injury"
    if request.tool in _ABOUT_AN_ORDER:
        return bool(said - POINTING) or (
            bool(request.passage.order_ids) and "?" in request.passage.words
        )
    # The question mark of "¿me das un taco y una coca?" belongs to the whole order.
    mark = "¿" if request.tool == "check_menu" else "?"
    return bool(said & _ASKING or {mark, "donde", "where"} & set(request.passage.words))


def _separate(parts: list[Request]) -> list[Request]:
    """The parts as requests of their own, or none if they are better read together."""
    if any(part.label in NO_REQUEST or part.label == WHICH for part in parts):
        return []
    tells_or_asks = {part.tool for part in parts} & {COMPLAIN, LOOKUP, "check_menu"}
    # In "pedí 2 de pastor y 3 de suadero, y llegaron fríos" nothing is being ordered.
    orders = [part.passage for part in parts if part.tool == ORDER]
    if tells_or_asks and any(not order.meanings & {"want", "give"} for order in orders):
        return []
    about_orders = [part for part in parts if part.tool in _ABOUT_AN_ORDER]
    named = [frozenset(part.passage.order_ids) for part in about_orders]
    if len(named) < 2 or (all(named) and len(set(named)) == len(named)):
        return parts
    if not any(named) and all("goods" in part.passage.meanings for part in about_orders):
        return parts if {LOOKUP, CANCEL} & {part.tool for part in parts} else []
    return [part for part in about_orders if part.tool == HAND_OFF][:1]
