"""Whether words that name an action also ask for it: "cancélalo", not "pensé en cancelarlo"."""

import re

from mostrador.deciders.builtin.concepts import FAULTS, FILLERS, NEGATORS, Mention
from mostrador.deciders.builtin.reader import Passage
from mostrador.deciders.builtin.tokens import JOINS, PAUSES, vocabulary

_SCAFFOLDING = FILLERS | vocabulary(
    """que de del a al por para con hagan hicieran haga hagas hacer hacerme hace hacen haces favor
    ayuda ayudas ayudan ayudar pide pidan tramita tramiten tramitar gestionen gestionar procedan
    proceder realicen realizar si ese eso to i we you for with get have be go ahead like out do
    them these those kindly"""
)
_OPENS_A_REQUEST = (
    PAUSES | JOINS | vocabulary("asi entonces mejor solo pues ok ahora so just now then")
)
_ASKS = vocabulary("want give can polite greeting damage incomplete wrong lost mind")
_NAMES_THINGS = vocabulary("order goods replace reissue another how")
_WONDERS = re.compile(r"(?<!como )\b(puedo|podria|podre|se puede|can i|could i) (cancel|anul)")
_TAKES_IT_BACK = re.compile(r"\b(pero|mejor|siempre|but) no( quiero)?( \W)*$")


def is_asked_for(passage: Passage, cues: frozenset[str]) -> bool:
    if "hedge" in passage.meanings or _WONDERS.search(passage.line):
        return False
    if _TAKES_IT_BACK.search(passage.line):
        return False
    affirmed = [m for m in passage.mentions if m.concept in cues and not m.mood]
    if passage.meanings & FAULTS:  # Who tells of a fault and names the remedy is asking for it.
        return any(not _is_excused(passage, cue) for cue in affirmed)
    return any(_is_led_up_to(passage, cue) for cue in affirmed)


def _is_excused(passage: Passage, cue: Mention) -> bool:
    clause = max(cut for cut in passage.cuts if cut <= cue.start)
    before = passage.part(clause, cue.start)
    phrases = {index for m in before.mentions for index in range(m.start, m.end)}
    return "thanks" in before.meanings or any(
        word in NEGATORS and index not in phrases for index, word in enumerate(before.words)
    )


def _is_led_up_to(passage: Passage, cue: Mention) -> bool:
    """Back from the cue there is only scaffolding, up to a wish or the start of the clause."""
    covering = {i: m for m in passage.mentions for i in range(m.start, m.end)}
    has_wish = False
    for index in reversed(range(cue.start)):
        word, mention = passage.words[index], covering.get(index)
        if word in _OPENS_A_REQUEST or (mention and mention.concept in _ASKS - {"want", "give"}):
            return not (mention and mention.mood)
        if mention and mention.concept in _ASKS:
            has_wish = True
        elif (word in NEGATORS and not mention) or not (
            has_wish or word in _SCAFFOLDING or (mention and mention.concept in _NAMES_THINGS)
        ):
            return False
    return True
