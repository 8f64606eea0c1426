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
    r"(por ?fa(vor|s)?|(muchas |mil )?gracias|please|pls|thanks|thank you|pues|ah|oh|bueno"
    r"|(eso )?es todo|thats all)\b ?"
)
RESERVATIONS = {"pero", "but", "no", "not", "espera", "wait", "mejor", "antes", "first"}
THUMBS_UP = re.compile("[👍👌✅]")


@dataclass(frozen=True)
class Consent:
    agrees: bool
    alone: bool
    """The message says nothing else."""


def consent_in(text: str) -> Consent | None:
    """The yes or no that a message opens with."""
    whole = COURTESY.sub("", " ".join(words(THUMBS_UP.sub(" ok ", text)))).strip()
    for agrees, pattern in ((False, NO), (True, YES)):
        rest = _after(pattern, whole)
        if not rest and whole:
            return None if "?" in text else Consent(agrees, alone=True)
        if rest != whole and _stands_apart(pattern, text, RESERVATIONS if agrees else set()):
            return Consent(agrees, alone=False)
    return None


def gives_thanks(text: str) -> bool:
    return not {"gracias", "thanks", "thank"}.isdisjoint(words(text))


def _after(pattern: re.Pattern[str], text: str) -> str:
    while match := pattern.match(text):
        text = text[match.end() :]
    return text


def _stands_apart(pattern: re.Pattern[str], text: str, reservations: set[str]) -> bool:
    """Tells "sí, y…" from "si llega roto…" and "sí, pero…", and "no, …" from "no llegó"."""
    opening, *rest = re.split(r"[,.;!\n]", text, maxsplit=1)
    return (
        bool(rest)
        and not _after(pattern, COURTESY.sub("", " ".join(words(opening))).strip())
        and not reservations & set(words(rest[0]))
    )
