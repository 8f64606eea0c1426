"""Whether the words bear out a hand-off. Nothing reads one back, so it must not be a guess."""

import re

from mostrador.deciders.builtin.concepts import SUPPOSED
from mostrador.deciders.builtin.reader import Passage
from mostrador.deciders.builtin.tokens import DISH, ORDER_ID, PAUSES, vocabulary

WITH_WORDS, WITHOUT_WORDS = 0.45, 0.95
"""The chance that is needed with the usual words, and from the examples alone."""
OWNERS_OWN = 0.7
"""For `hand_off.other`, which has no usual words: its examples are all an owner's."""

_PLAIN = {
    "injury": {"injury"},
    "legal": {"legal"},
    "refund": {"refund", "charge", "discount"},
}
_PEOPLE = {"person", "talk", "callback"}
_TALKS_TO = re.compile(r"\b(habl|platic|comuni|pas|speak|talk)\w* (\w+ )?(con|with|to)\b(?! you\b)")
_BEFORE_A_PERSON = set("a al un una el la que su tu an the your real actual live algun".split())
_VAGUE = {"injury": {"ailment", "allergy"}, "legal": {"law"}}
"""People use these of many things that have nothing to do with the business."""
_OUR_AFFAIRS = vocabulary("order ordered goods arrive damage late")
_BEARS_OUT = {"injury": {"food", "contained", "allergy", "alarming"}}
_CHOOSING = vocabulary("want give stock menu can check")
_COUNTS = re.compile(r"(\{number\}|\b(una?|a|one)) (\w+ )?\{dish\}")
_HAS_HAPPENED = vocabulary("injury ailment ordered brought contained arrive wrong complaint")
_ADDRESSES_US = re.compile(r"\b(ustedes|su culpa|les|los voy|your|you (guys|people|sold|sent))\b")
_WAS_CHARGED = re.compile(r"\b(i (was|got|have been)|(was|am) i( being)?) (charged|billed)\b")
_WAS_REFUNDED = re.compile(r"(?<!not )(?<!never )\b(got|received) (a|my|his|her) refund")
_STILL_PRESSING = vocabulary("want give complaint injury alarming charge")
_ENQUIRES = re.compile(r"(^|[,.] )(what|how|why|where|who|when|which|is|does|can i|check|find)\b")


def calls_for_a_person(passage: Passage, label: str, chance: float) -> bool:
    reason = label.partition(".")[2]
    said = {meaning.removeprefix(SUPPOSED) for meaning in passage.meanings}
    if reason == "injury" and is_a_precaution(passage):
        return False
    if not said & (_PLAIN.get(reason, _PEOPLE) | _VAGUE.get(reason, set())):
        return chance >= (OWNERS_OWN if reason == "other" else WITHOUT_WORDS)
    fits = (
        _concerns_us(passage, said, reason) if reason in _PLAIN else _wants_someone(passage, said)
    )
    return fits and chance >= WITH_WORDS


def is_a_precaution(passage: Passage) -> bool:
    """An allergy that comes with a question or an order has harmed nobody yet."""
    said = passage.meanings
    looks_ahead = said & _CHOOSING or "?" in passage.words or _COUNTS.search(passage.line)
    return "allergy" in said and bool(looks_ahead) and not said & _HAS_HAPPENED


def _concerns_us(passage: Passage, said: set[str], reason: str) -> bool:
    line = passage.line
    if said & _OUR_AFFAIRS or {DISH, ORDER_ID} & set(passage.words) or _ADDRESSES_US.search(line):
        return True
    if reason == "refund" and _WAS_CHARGED.search(line) and "elsewhere" not in said:
        return True
    is_content = "fine" in said or _WAS_REFUNDED.search(line)
    if (is_content and not said & _STILL_PRESSING) or "elsewhere" in said or _ENQUIRES.search(line):
        return False
    return bool(said & (_PLAIN[reason] | _BEARS_OUT.get(reason, {"food"})))


def _wants_someone(passage: Passage, said: set[str]) -> bool:
    """A mention of someone is not enough: it is they who must be wanted, or talked to."""
    if "callback" in said or _TALKS_TO.search(passage.line):
        return True
    if "person" not in said or "elsewhere" in said:
        return False
    found = passage.mentions
    people = [mention.start for mention in found if mention.concept == "person"]
    wishes = [mention.end for mention in found if mention.concept in ("want", "give", "stock")]
    between = (passage.words[end:start] for start in people for end in wishes if end <= start)
    rest = sum(word not in PAUSES for word in passage.words) - sum(m.end - m.start for m in found)
    return (
        bool(said & {"talk", "bot", "not:bot"})
        or any(set(words) <= _BEFORE_A_PERSON for words in between)
        or (rest <= 2 and "greeting" not in said and "?" not in passage.words)
    )
