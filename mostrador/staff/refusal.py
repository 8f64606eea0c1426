"""An action that was not carried out, with a reason that can be told in either language."""

from mostrador.domain.text import storable


class Refusal(Exception):
    def __init__(self, reason: str, /, **facts: object) -> None:
        """`reason` names a sentence under `refusal` in the console's strings."""
        super().__init__(reason)
        self.reason, self.facts = reason, facts


def tidied(typed: str, most: int, *, optional: bool = False) -> str:
    """What someone typed in a form, fit to be stored."""
    text = storable(typed).replace("\r\n", "\n").strip()
    if len(text) > most:
        raise Refusal("too_long", most=most)
    if not (text or optional):
        raise Refusal("empty")
    return text
