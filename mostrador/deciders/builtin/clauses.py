"""Telling two requests in one message from one request in two sentences."""

from itertools import pairwise

from mostrador.deciders.builtin.concepts import SUPPOSED
from mostrador.deciders.builtin.reader import Passage, Reader
from mostrador.deciders.builtin.requests import (
    CANCEL,
    COMPLAIN,
    HAND_OFF,
    LOOKUP,
    NO_REQUEST,
    ORDER,
    REPLACE,
    SURE,
    WHICH,
    Request,
    request_in,
    subject_of,
)
from mostrador.deciders.builtin.tokens import DISH, PAUSES, STOPS

MAX_CLAUSES = 12
_JOINS = frozenset("y and pero but tambien ademas also plus aparte aprovechando".split())
_ABOUT_AN_ORDER = frozenset({LOOKUP, "list_orders", REPLACE, CANCEL, COMPLAIN, HAND_OFF})
_ASKING = frozenset({"what", "when", "where", "how", "can", "stock", "price", "hours", "invoice"})
POINTING = frozenset(
    "order ordered goods greeting polite thanks what mind span day not:order not:goods".split()
)
"""Concepts that say which order is meant, and not what to do with it."""


def requests_in(message: Passage, reader: Reader) -> list[Request]:
    def read(start: int, end: int) -> Request:
        part = message.part(start, end)
        return request_in(part, reader.chances(part))

    whole, cuts = read(0, len(message.tokens)), _cuts(message)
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
    if anchors and whole.chance < SURE and (whole.label in NO_REQUEST or whole.label == WHICH):
        # Chatter around a clear request has drowned it.
        best = max((request for _, _, request in anchors), key=lambda request: request.chance)
        if best.tool != HAND_OFF or best.chance == 1:
            return [Request(best.label, message, best.chance, sure=False)]
    return [whole]


def _cuts(message: Passage) -> list[int]:
    """Where each clause starts, and the end."""
    words, cuts, has_content = message.words, [0], False
    for index, word in enumerate(words):
        is_break = word in _JOINS or word == "¿" or words[index - 1] in PAUSES
        if has_content and is_break and word not in PAUSES - {"¿"}:
            cuts.append(index)
            has_content = False
        has_content = has_content or word not in _JOINS | PAUSES
    step = len(cuts) // MAX_CLAUSES + 1
    return [*cuts[::step], len(words)]


def _clearness(message: Passage, start: int, cut: int) -> tuple[bool, bool, bool]:
    """The best cut leaves an order on each side, and falls at a full stop or an "and"."""
    sides = message.part(start, cut), message.part(cut, len(message.tokens))
    is_stop = message.words[cut - 1] in STOPS or message.words[cut] == "¿"
    return all(side.order_ids for side in sides), is_stop, message.words[cut] in _JOINS


def _stands_alone(request: Request, message: Passage) -> bool:
    said = request.passage.meanings
    if request.label in NO_REQUEST or request.label == WHICH or request.chance < SURE:
        return False
    if any(meaning.startswith(SUPPOSED) for meaning in said):
        return False
    if request.tool == ORDER:
        return DISH in request.passage.words and bool(message.meanings & {"want", "give"})
    if request.tool in _ABOUT_AN_ORDER:
        return bool(said - POINTING) or (
            bool(request.passage.order_ids) and "?" in request.passage.words
        )
    return bool(said & _ASKING) or "?" in request.passage.words


def _separate(parts: list[Request]) -> list[Request]:
    """The parts as requests of their own, or none if they are better read together."""
    if any(part.label in NO_REQUEST or part.label == WHICH for part in parts):
        return []
    if any(part.tool == ORDER and not part.passage.meanings & {"want", "give"} for part in parts):
        others = {part.tool for part in parts}
        if others & {COMPLAIN, LOOKUP, "check_menu"}:
            return []
    about_orders = [part for part in parts if part.tool in _ABOUT_AN_ORDER]
    named = [frozenset(part.passage.order_ids) for part in about_orders]
    if len(named) < 2 or (all(named) and len(set(named)) == len(named)):
        return parts
    if not any(named) and all("goods" in part.passage.meanings for part in about_orders):
        return parts if {LOOKUP, CANCEL} & {part.tool for part in parts} else []
    return [part for part in about_orders if part.tool == HAND_OFF][:1]
