"""What code can tell from a customer's words without any decider."""

import re
import unicodedata

from mostrador.domain.base import Language

SPANISH = frozenset(
    """hola buenas buenos buen dia dias tardes noches el la los las un una unos de del al y que
    mi mis tu su por para con sin en es esta estan fue hay lo le se ya si pero como cuando donde
    cuanto cual quiero quisiera necesito tienen tengo pedido orden compra llego gracias favor porfa
    otro otra cambio cancela cancelar dame hablar persona ayuda roto rota adios muy mas""".split()
)
ENGLISH = frozenset(
    """hi hello hey good morning evening the my your of and to for with without is are was were
    it its this that i im you we do does did can could would will have has want need order where
    when what how why please thanks thank yes yeah not dont arrived broken cancel send get some
    help talk person on in at any nope never mind id ill like give two three""".split()
)


def fold(text: str) -> str:
    """Lower case without accents, one character for each of the original's."""
    return "".join(unicodedata.normalize("NFD", letter)[0].lower()[0] for letter in text)


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub("['’]", "", fold(text)))


def storable(text: str) -> str:
    """Without what PostgreSQL refuses: NUL and half of a surrogate pair."""
    return unicodedata.normalize("NFC", text.encode(errors="replace").decode().replace("\0", ""))


def language_of(text: str, otherwise: Language) -> Language:
    seen = words(text)
    spanish = sum(word in SPANISH for word in seen) + bool(re.search("[¿¡ñáéíóú]", text))
    english = sum(word in ENGLISH for word in seen)
    if spanish == english:
        return otherwise
    return "es" if spanish > english else "en"


def quoted(phrase: str, said: str) -> str | None:
    """The customer's own spelling of `phrase`, if they wrote it as whole words."""
    if not (parts := re.findall(r"[^\W_]+", fold(phrase))):
        return None
    pattern = r"(?<![^\W_])" + r"[\W_]{1,3}".join(parts) + r"(?![^\W_])"
    match = re.search(pattern, fold(said))
    return said[match.start() : match.end()] if match else None
