"""The arguments of an owner's own tools, of which only the schema is known."""

import re

from mostrador.deciders.builtin.concepts import meanings
from mostrador.deciders.builtin.details import date_in
from mostrador.deciders.builtin.reader import Passage, Reader
from mostrador.deciders.builtin.requests import Request
from mostrador.deciders.builtin.tokens import NUMBER, ORDER_ID, PAUSES, sound, written
from mostrador.domain.base import Facts
from mostrador.domain.business import Business
from mostrador.domain.text import words

_WHOLE_MESSAGE = re.compile(
    r"reason|motiv|comment|coment|message|mensaje|detail|detalle|descri|not[ae]"
)
_IDENTIFIER = re.compile(r"(^|_)(id|number|numero|folio|code|codigo|sku|serial)$")
_LINKS = PAUSES | frozenset("a al to es is por for de en con y and".split())


def filled(schema: Facts, request: Request, reader: Reader, business: Business) -> Facts:
    """What can be told from the words. An optional text is never guessed."""
    arguments: Facts = {}
    for name, spec in schema.get("properties", {}).items():
        is_text = spec.get("type") == "string" and not {"enum", "format"} & spec.keys()
        if name == "order_id" or (is_text and name not in schema.get("required", ())):
            continue
        for passage in request.passages:
            if is_text:
                is_reply = request.before is not None and passage is request.passage
                value: object = _text(name, passage, reader, is_reply=is_reply)
            else:
                value = _typed(spec, passage, business, list(arguments.values()))
            if value is not None:
                arguments[name] = value
                break
    return arguments


def _typed(spec: Facts, passage: Passage, business: Business, taken: list[object]) -> object:
    if "enum" in spec:
        return _choice(spec["enum"], passage)
    if spec.get("format") == "date":
        return date_in(passage, business)
    if spec.get("type") in ("integer", "number"):
        followers = [*passage.words[1:], ""]
        numbers = [
            int(token.value[:18])
            for token, following in zip(passage.tokens, followers, strict=False)
            if token.word == NUMBER and not (following == "de" and date_in(passage, business))
        ]
        return next((number for number in numbers if number not in taken), None)
    return None


def _choice(choices: list[object], passage: Passage) -> object:
    def heard(text: str) -> str:
        return f" {' '.join(sound(word).removesuffix('s') or word for word in words(text))} "

    said = heard(written(passage.tokens, passage.text))
    named = [choice for choice in choices if heard(str(choice)) in said]
    return max(named, key=lambda choice: len(str(choice)), default=None)


def _text(name: str, passage: Passage, reader: Reader, *, is_reply: bool) -> str | None:
    tokens, text = passage.tokens, written(passage.tokens, passage.text)
    if re.search("mail|correo", name):
        return match[0] if (match := re.search(r"[\w.+-]+@[\w-]+(\.[\w-]+)+", text)) else None
    if _IDENTIFIER.search(name):
        return next((t.value for t in tokens if t.word in (ORDER_ID, NUMBER)), None)
    if _WHOLE_MESSAGE.search(name) or (is_reply and ORDER_ID not in passage.words):
        return text or None
    marks = [index + 1 for index, word in enumerate(passage.words) if word in (":", ORDER_ID)]
    news = [index for index, word in enumerate(passage.words) if _is_news(word, reader)]
    for start in (*marks[-1:], *news[:1]):
        rest = list(tokens[start:])
        while rest and rest[0].word in _LINKS:
            rest.pop(0)
        value = re.sub(
            r"[\s,]*(por ?fa\w*|please|gracias|thanks)?\W*$", "", written(rest, passage.text)
        )
        if value:
            return value
    return None


def _is_news(word: str, reader: Reader) -> bool:
    """A word that says what the request is about, rather than making the request."""
    said = meanings([word])
    return bool(said & {"goods", "food"}) or (
        word.isalpha() and not said and not reader.knows(word)
    )
