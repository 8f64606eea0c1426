"""Reading a yes or a no. Only this code confirms an action: no decider can say yes for anyone."""

import re
from dataclasses import dataclass

from mostrador.domain.text import words

YES = re.compile(
    r"(s+i+p?|simon|claro( que si)?|va|vale|dale|sale|orale|andale|ok(ay|ey|i)?|listo|correcto"
    r"|exacto|de acuerdo|adelante|hazlo|confirm(o|ado|ar|alo|ed)?|por supuesto|asi es|perfecto"
    r"|(asi )?esta bien|y+e+s+|yeah|yep|yup|sure|correct|go ahead|do it|sounds good"
    r"|thats right|of course)\b ?"
)
NO = re.compile(
    r"((mejor|siempre|ya|asi) no|no+p?e?|nel|nah|olvida(lo|la)|olvidelo|dejalo( asi)?|nada"
    r"|never ?mind|forget (about )?it)\b ?"
)
COURTESY = re.compile(
    r"\b(por ?fa(vor|s)?|(muchas |mil )?gracias|please|pls|thanks|thank you|pues|ah|oh|bueno"
    r"|(eso )?es todo|thats all)\b ?"
)
ONLY_HEARD = re.compile(r"(ok(ay|ey|i)?|va|vale|sale|orale|listo|perfecto|esta bien|de acuerdo) ?")
"""Alone it is a yes. Before other words it may only mean "I hear you": "ok, ¿y con envío?"."""
RESERVATION = re.compile(
    r"\b(pero|no|esper\w+|mejor|antes|luego|despues|pens\w+|piens\w+|momento|olvid\w+|deja\w*"
    r"|aguanta|but|not|dont|wait|first|later|think|hold|moment|never|forget|actually)\b"
)
THUMBS_UP, THUMBS_DOWN = re.compile("[👍👌✅]"), re.compile("[👎❌🚫]")


@dataclass(frozen=True)
class Consent:
    agrees: bool
    alone: bool
    """The message says nothing else."""


def consent_in(text: str) -> Consent | None:
    """The yes or no that a message opens with."""
    text = THUMBS_DOWN.sub(" no ", THUMBS_UP.sub(" ok ", text))
    opening, *later = map(_plain, re.split(r"[,.;!\n]", text, maxsplit=1))
    whole = _plain(text)
    for agrees, pattern in ((False, NO), (True, YES)):
        if whole and not _after(pattern, whole):
            return None if "?" in text else Consent(agrees, alone=True)
        # The stop tells "sí, y…" from "si llega roto…", and "no, …" from "no llegó".
        if opening and later and not _after(pattern, opening):
            is_firm = _after(ONLY_HEARD, opening) and not RESERVATION.search(later[0])
            return Consent(agrees, alone=False) if is_firm or not agrees else None
    return None


def gives_thanks(text: str) -> bool:
    return not {"gracias", "thanks", "thank"}.isdisjoint(words(text))


def _after(pattern: re.Pattern[str], text: str) -> str:
    while match := pattern.match(text):
        text = text[match.end() :]
    return text


def _plain(text: str) -> str:
    return COURTESY.sub("", " ".join(words(text))).strip()
