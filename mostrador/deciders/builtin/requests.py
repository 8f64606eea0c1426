"""What a passage asks for, and how surely. The model proposes; plain words must bear it out."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from mostrador.deciders.builtin.concepts import DENIED, FAULTS, SUPPOSED
from mostrador.deciders.builtin.directives import is_asked_for
from mostrador.deciders.builtin.escalation import calls_for_a_person
from mostrador.deciders.builtin.examples import UNSUPPORTED
from mostrador.deciders.builtin.reader import Passage
from mostrador.deciders.builtin.tokens import DISH, ORDER_ID, vocabulary
from mostrador.domain.base import Facts

REPLACE, CANCEL, ORDER = "create_replacement_request", "cancel_order", "place_order"
COMPLAIN, HAND_OFF, LOOKUP = "file_complaint", "hand_off", "lookup_order"
CLARIFY, PROBLEM, WHICH = "ask.clarify", "ask.problem", "ask.which"
SMALL_TALK = frozenset({"answer.greeting", "answer.thanks", "answer.goodbye"})
NO_REQUEST = SMALL_TALK | {UNSUPPORTED, CLARIFY, PROBLEM}

CERTAIN, SURE, LIKELY, POSSIBLE = 0.9, 0.7, 0.4, 0.15

CUES = {
    REPLACE: vocabulary("replace another"),
    CANCEL: vocabulary("cancel"),
    COMPLAIN: vocabulary("cold late rude foul complaint") | FAULTS,
    HAND_OFF: vocabulary("talk person callback refund charge discount legal injury ailment"),
}
"""A write is sure only if the customer affirms one of these."""
_OUR_SERVICE = vocabulary(
    "order ordered food arrive brought waiter rude late wrong incomplete complaint"
)
"""A complaint is about one of these, and not about the weather."""
_INQUIRIES = vocabulary("status when where policy price elsewhere alter")
_CLOUDS = {REPLACE: _INQUIRIES | {"cancel"}, CANCEL: _INQUIRIES | {"reissue", "payment"}}
"""And none of these. In much of South America, to "cancelar" an order is to pay for it."""


@dataclass(frozen=True)
class Request:
    label: str
    passage: Passage
    chance: float = 1.0
    sure: bool = True
    options: tuple[str, ...] = ()
    """The readings to choose from, when the label is WHICH."""
    given: Facts = field(default_factory=dict)
    """The arguments of the read-back that this corrects."""
    before: "Request | None" = None
    """The request of an earlier message that this one completes."""

    @property
    def tool(self) -> str:
        return tool_of(self.label)

    @property
    def passages(self) -> list[Passage]:
        """The newest first."""
        return [self.passage, *(self.before.passages if self.before else ())]


def tool_of(label: str) -> str:
    return label.partition(".")[0]


def subject_of(label: str) -> str:
    """Labels with one subject are the same request, such as two kinds of complaint."""
    return label if tool_of(label) in ("answer", "ask") else tool_of(label)


def request_in(passage: Passage, chances: Mapping[str, float]) -> Request:
    (label, chance), (rival, rival_chance) = _likeliest(passage, chances)
    if reason := _grave_matter(passage, label, chances):
        return Request(f"{HAND_OFF}.{reason}", passage)
    is_guess = tool_of(label) == HAND_OFF and not calls_for_a_person(passage, label, chance)
    if chance >= LIKELY and not is_guess:
        return Request(label, passage, chance, _is_borne_out(passage, label, chance))
    if not {label, rival} & NO_REQUEST and rival_chance >= POSSIBLE:
        return Request(WHICH, passage, chance, options=(label, rival))
    is_harmless = tool_of(label) in ("answer", "ask", LOOKUP) or label.startswith("check_")
    if is_harmless and chance >= 1.5 * rival_chance:
        return Request(label, passage, chance, sure=False)
    if passage.order_ids and not is_guess:
        return Request(LOOKUP, passage, chance, sure=False)
    # The sentence for what is unsupported says how to reach a person.
    return Request(UNSUPPORTED if is_guess or label == UNSUPPORTED else CLARIFY, passage, chance)


def _likeliest(passage: Passage, chances: Mapping[str, float]) -> list[tuple[str, float]]:
    """The best two subjects, each under its best label."""
    best: dict[str, tuple[str, float]] = {}
    if _is_about_our_trade(passage):
        discount = chances[UNSUPPORTED] * 0.7
        chances = {**chances, UNSUPPORTED: chances[UNSUPPORTED] - discount}
        chances = {label: chance / (1 - discount) for label, chance in chances.items()}
    for label in sorted(chances, key=chances.__getitem__, reverse=True):
        counted = UNSUPPORTED if _is_denied(passage, tool_of(label)) else label
        named, total = best.get(subject_of(counted), (counted, 0.0))
        best[subject_of(counted)] = named, total + chances[label]
    return sorted(best.values(), key=lambda found: found[1], reverse=True)[:2]


def _is_about_our_trade(passage: Passage) -> bool:
    """It names an order or a dish, and nothing that would explain why we cannot help."""
    said = passage.meanings
    excuses = said & {"alter", "elsewhere"} or any(m.startswith(DENIED) for m in said)
    return bool({ORDER_ID, DISH} & set(passage.words)) and not excuses


def is_ever_denied(passage: Passage, tool: str) -> bool:
    return any(DENIED + cue in passage.meanings for cue in CUES.get(tool, ()))


def _is_denied(passage: Passage, tool: str) -> bool:
    return is_ever_denied(passage, tool) and not CUES[tool] & passage.meanings


def _grave_matter(passage: Passage, label: str, chances: Mapping[str, float]) -> str | None:
    """An injury or a demand for money outweighs the complaint or the order that comes with it."""
    takes_action = tool_of(label) in (REPLACE, COMPLAIN, ORDER, CANCEL) or label == PROBLEM
    for reason in ("injury", "legal", "refund"):
        grave = f"{HAND_OFF}.{reason}"
        is_plausible = takes_action or chances.get(grave, 0) >= POSSIBLE
        is_policy = reason == "refund" and label.endswith("_policy")
        is_named = reason in passage.meanings or (
            reason == "injury" and "allergy" in passage.meanings
        )
        if is_named and is_plausible and not is_policy and calls_for_a_person(passage, grave, 1):
            return reason
    return None


def _is_borne_out(passage: Passage, label: str, chance: float) -> bool:
    tool, said = tool_of(label), passage.meanings
    if tool in (ORDER, HAND_OFF):
        return True
    if passage.abridged or chance < SURE:
        return False
    if tool not in CUES:
        return chance >= CERTAIN and not any(m.startswith((DENIED, SUPPOSED)) for m in said)
    if tool == COMPLAIN:
        is_plain = said & CUES[tool] or (chance >= CERTAIN and "?" not in passage.words)
        return bool(is_plain and (said & _OUR_SERVICE or {DISH, "todo"} & set(passage.words)))
    if said & _CLOUDS[tool] or is_ever_denied(passage, tool):
        return False
    return is_asked_for(passage, CUES[tool]) and (tool != REPLACE or _has_grounds(passage, chance))


def _has_grounds(passage: Passage, chance: float) -> bool:
    """ "Quiero cambiar el 4521" may mean many things, unless the rest tells of a fault."""
    said = passage.meanings
    if said & FAULTS:
        return True
    if said & {"taste", "mind", "late", "waiting", "fine", "not:damage"}:
        return False
    return "reissue" in said or (chance >= CERTAIN and len(passage.words) > 8)
