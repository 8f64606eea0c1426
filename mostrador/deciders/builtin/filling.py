"""The arguments of an owner's own tools, told from the words by their declared types."""

import re
from itertools import dropwhile

from mostrador.deciders.builtin.concepts import mentions
from mostrador.deciders.builtin.details import date_in
from mostrador.deciders.builtin.reader import Passage, Reader
from mostrador.deciders.builtin.requests import Request
from mostrador.deciders.builtin.tokens import (
    NUMBER,
    ORDER_ID,
    PAUSES,
    sound,
    vocabulary,
    word_at,
    written,
)
from mostrador.domain.base import Facts
from mostrador.domain.business import Business
from mostrador.domain.declared.tool import Argument, DeclaredTool
from mostrador.domain.text import fold, words

_LINKS = PAUSES | vocabulary("a al to es is por for de en con y and")
_DATE_OR_TIME = re.compile(r"\d+([/:-]\d+)+|\b(el|las?|at|the|on) \d\d?\b(?! (personas|people))")
_COURTESY = re.compile(r"[\s,]*(por ?fa\w*|please|gracias|thanks)?\W*$", re.IGNORECASE)


class Filler:
    def __init__(self, tool: DeclaredTool, reader: Reader, business: Business) -> None:
        self._tool, self._reader, self._business = tool, reader, business

    def arguments(self, request: Request) -> Facts:
        """From each message of the request, the later over the earlier."""
        found: Facts = {}
        for passage in reversed(request.passages):
            found |= self.typed(passage)
            for name, argument in self._tool.arguments.items():
                if argument.type == "note":
                    found.setdefault(name, written(passage.tokens, passage.text))
                elif argument.type == "words" and argument.required and not found.get(name):
                    is_reply = passage is not request.passages[-1]
                    found[name] = self._words(name, passage, is_reply=is_reply)
                    if found[name]:
                        break  # Words are not shared out among several arguments.
        return found

    def typed(self, passage: Passage) -> Facts:
        """The arguments that show in the text by their form."""
        has_an_order = bool(self._tool.arguments_of("order_id"))
        numbers, found = _numbers(passage, with_ids=not has_an_order), {}
        for name, argument in self._tool.arguments.items():
            found[name] = self._value(argument, passage, numbers)
        return {name: value for name, value in found.items() if value is not None}

    def _value(self, argument: Argument, passage: Passage, numbers: list[float]) -> object:
        match argument.type:
            case "choice":
                return _choice(argument.choices, passage)
            case "date":
                return (day := date_in(passage, self._business)) and day.isoformat()
            case "order_id":
                return next(iter(passage.order_ids), None)
            case "integer" | "number" if numbers:
                return numbers.pop(0)
        return None

    def _words(self, name: str, passage: Passage, *, is_reply: bool) -> str | None:
        if re.search("mail|correo", name):
            address = re.search(r"[\w.+-]{1,64}@[\w-]+(\.[\w-]+)+", passage.text)
            return address[0] if address else None
        said = passage.words
        marks = [index + 1 for index, word in enumerate(said) if word == ":"]
        if self._tool.arguments_of("order_id"):
            marks = marks or [index + 1 for index, word in enumerate(said) if word == ORDER_ID][:1]
        news = [index for index, word in enumerate(said) if self._is_news(word)]
        spans = [(mark, len(said)) for mark in marks[-1:] or [0] * is_reply]
        if news:
            spans.append(
                (news[0], news[-1] + 1 + (word_at(passage.tokens, news[-1] + 1) == NUMBER))
            )
        for start, end in spans:
            tokens = list(dropwhile(lambda token: token.word in _LINKS, passage.tokens[start:end]))
            if value := _COURTESY.sub("", written(tokens, passage.text)[:300]):
                return value
        return None

    def _is_news(self, word: str) -> bool:
        """A word that says what the request is about, rather than making the request."""
        if said := {mention.concept for mention in mentions([word])}:
            return bool(said & {"goods", "food"})
        if word == ORDER_ID:
            return not self._tool.arguments_of("order_id")
        return word.isalpha() and not self._reader.is_common(word)


def _numbers(passage: Passage, *, with_ids: bool) -> list[float]:
    """Counts and amounts, without the parts of a date or a time."""
    taken = [range(*match.span()) for match in _DATE_OR_TIME.finditer(fold(passage.text))]
    free = (t for t in passage.tokens if not any(t.start in span for span in taken))
    spelled = (t.value or t.word for t in free if with_ids or t.word != ORDER_ID)
    return [float(one) for one in spelled if re.fullmatch(r"[0-9]{1,15}(\.[0-9]{1,2})?", one)]


def _choice(choices: list[str], passage: Passage) -> str | None:
    def heard(text: str) -> str:
        return f" {' '.join(sound(word).removesuffix('s') or word for word in words(text))} "

    said = heard(written(passage.tokens, passage.text))
    return max((choice for choice in choices if heard(choice) in said), key=len, default=None)
