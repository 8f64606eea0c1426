"""What a passage asks for, and how sure that is. The model proposes; plain words must bear it out."""

from collections.abc import Mapping
from dataclasses import dataclass

from mostrador.deciders.builtin.concepts import DENIED, SUPPOSED
from mostrador.deciders.builtin.examples import UNSUPPORTED
from mostrador.deciders.builtin.reader import Passage

REPLACE, CANCEL, ORDER = "create_replacement_request", "cancel_order", "place_order"
COMPLAIN, HAND_OFF, LOOKUP = "file_complaint", "hand_off", "lookup_order"
CLARIFY, PROBLEM, WHICH = "ask.clarify", "ask.problem", "ask.which"
SMALL_TALK = frozenset({"answer.greeting", "answer.thanks", "answer.goodbye"})
NO_REQUEST = SMALL_TALK | {UNSUPPORTED, CLARIFY, PROBLEM}

CERTAIN, SURE, LIKELY, POSSIBLE = 0.9, 0.7, 0.4, 0.15

FAULTS = frozenset({"damage", "incomplete", "wrong", "lost"})
_CUES = {
    REPLACE: {"replace", "another"},
    CANCEL: {"cancel"},
    COMPLAIN: {"cold", "late", "rude", "foul", "complaint"} | FAULTS,
    HAND_OFF: {"person", "talk", "refund", "charge", "discount", "legal", "injury", "allergy"},
}
"""A write is sure only if the customer affirms one of these."""
_INQUIRIES = frozenset({"status", "when", "where", "policy", "price", "elsewhere", "alter"})
_GRAVE = {"injury": "injury", "allergy": "injury", "legal": "legal", "refund": "refund"}


@dataclass(frozen=True)
class Request:
    label: str
    passage: Passage
    chance: float = 1.0
    sure: bool = True
    options: tuple[str, ...] = ()
    """The readings to choose from, when the label is WHICH."""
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
    is_guess = tool_of(label) == HAND_OFF and not _calls_for_a_person(passage, chance)
    if chance >= LIKELY and not is_guess:
        return Request(label, passage, chance, _is_borne_out(passage, label, chance))
    if not {label, rival} & NO_REQUEST and rival_chance >= POSSIBLE:
        return Request(WHICH, passage, chance, options=(label, rival))
    is_harmless = tool_of(label) in ("answer", "ask", LOOKUP) or label.startswith("check_")
    if is_harmless and chance >= 2 * rival_chance:
        return Request(label, passage, chance, sure=False)
    # The sentence for what is unsupported says how to reach a person.
    return Request(UNSUPPORTED if is_guess or label == UNSUPPORTED else CLARIFY, passage, chance)


def _likeliest(passage: Passage, chances: Mapping[str, float]) -> list[tuple[str, float]]:
    """The best two subjects, each under its best label."""
    best: dict[str, tuple[str, float]] = {}
    for label in sorted(chances, key=chances.__getitem__, reverse=True):
        counted = UNSUPPORTED if _is_denied(passage, tool_of(label)) else label
        named, total = best.get(subject_of(counted), (counted, 0.0))
        best[subject_of(counted)] = named, total + chances[label]
    return sorted(best.values(), key=lambda found: found[1], reverse=True)[:2]


def _is_denied(passage: Passage, tool: str) -> bool:
    cues = _CUES.get(tool, set()) if tool != COMPLAIN else set()
    return not cues & passage.meanings and any(DENIED + cue in passage.meanings for cue in cues)


def _grave_matter(passage: Passage, label: str, chances: Mapping[str, float]) -> str | None:
    """An injury or a demand for money outweighs the complaint or the order that comes with it."""
    takes_action = tool_of(label) in (REPLACE, COMPLAIN, ORDER) or label == PROBLEM
    for concept, reason in _GRAVE.items():
        is_plausible = takes_action or chances.get(f"{HAND_OFF}.{reason}", 0) >= POSSIBLE
        if concept in passage.meanings and is_plausible and label not in (UNSUPPORTED, CANCEL):
            return None if reason == "refund" and tool_of(label) == "answer" else reason
    return None


def _calls_for_a_person(passage: Passage, chance: float) -> bool:
    """A hand-off is never read back."""
    cues = _CUES[HAND_OFF] | {SUPPOSED + cue for cue in _CUES[HAND_OFF]}
    return chance >= (SURE if cues & passage.meanings else CERTAIN)


def _is_borne_out(passage: Passage, label: str, chance: float) -> bool:
    tool, said = tool_of(label), passage.meanings
    if tool in (ORDER, HAND_OFF):
        return True
    if passage.abridged or chance < SURE:
        return False
    if tool not in _CUES:
        return chance >= CERTAIN and not any(m.startswith((DENIED, SUPPOSED)) for m in said)
    if tool == REPLACE and not said & (FAULTS | {"reissue"}):
        return False
    contradicted = tool != COMPLAIN and (
        said & _INQUIRIES or any(DENIED + cue in said for cue in _CUES[tool])
    )
    return bool(said & _CUES[tool]) and not contradicted
