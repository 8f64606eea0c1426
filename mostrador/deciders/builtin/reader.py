"""One business's way of reading a text: its menu, its vocabulary and its trained model."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from pathlib import Path

from mostrador.deciders.builtin.classifier import Lesson, cached, mended
from mostrador.deciders.builtin.concepts import Mention, beginnings, mentions
from mostrador.deciders.builtin.dishes import Menu
from mostrador.deciders.builtin.examples import content_of, example_files, examples_of
from mostrador.deciders.builtin.numbers import order_ids, with_numbers, with_order_ids
from mostrador.deciders.builtin.tokens import (
    DISH,
    JOINS,
    PAUSES,
    Token,
    Tokens,
    tokenize,
    vocabulary,
    words_of,
)
from mostrador.domain.base import digest
from mostrador.domain.business import Business
from mostrador.domain.catalog import offered_by
from mostrador.domain.labels import labels_of

MAX_TOKENS, MAX_CLAUSES, MAX_ORDERS = 140, 10, 9
READ_IN_FULL = 650
"""Characters. Of a longer message, the sentences that say most are read."""
_WEIGHTY = vocabulary(
    "damage replace cancel refund person legal injury allergy order status cold rude want"
)


@dataclass(frozen=True)
class Passage:
    """A message, or a part of one."""

    text: str
    """The whole message, which the tokens point into."""
    tokens: Tokens
    abridged: bool = False

    def part(self, start: int, end: int) -> "Passage":
        return Passage(self.text, self.tokens[start:end], self.abridged)

    @cached_property
    def words(self) -> list[str]:
        return words_of(self.tokens)

    @cached_property
    def line(self) -> str:
        return " ".join(self.words)

    @cached_property
    def mentions(self) -> list[Mention]:
        return mentions(self.words)

    @cached_property
    def meanings(self) -> frozenset[str]:
        """Such as `damage` and `not:refund`."""
        return frozenset(mention.mood + mention.concept for mention in self.mentions)

    @cached_property
    def order_ids(self) -> list[str]:
        return order_ids(self.tokens)[:MAX_ORDERS]

    @cached_property
    def cuts(self) -> list[int]:
        """Where each clause starts, and the end."""
        cuts, has_content = [0], False
        for index, word in enumerate(self.words):
            is_break = word in JOINS or word == "¿" or self.words[index - 1] in PAUSES
            if has_content and is_break and (word == "¿" or word not in PAUSES):
                cuts.append(index)
                has_content = False
            has_content = has_content or not (word in JOINS or word in PAUSES)
        return [*cuts[:: len(cuts) // MAX_CLAUSES + 1], len(self.words)]


class Reader:
    def __init__(self, business: Business, cache: Path) -> None:
        self._menu = Menu(business.restaurant) if business.restaurant else None
        file = cache / f"builtin-{_fingerprint(business, self._menu)}.npz"
        self._classifier = cached(file, lambda: self._lessons(business))
        self.passage("hola. " * READ_IN_FULL)  # Loads the concepts before a customer waits on them.

    def _lessons(self, business: Business) -> list[Lesson]:
        any_dish = next(iter(business.restaurant.menu.values())).name if business.restaurant else ""
        return [
            Lesson(words_of(self._tokens(_gist(text.replace(DISH, any_dish)))), topic, label, own)
            for text, topic, label, own in examples_of(business)
        ]

    def _tokens(self, text: str) -> list[Token]:
        tokens = with_numbers(tokenize(text, MAX_TOKENS))
        return with_order_ids(self._menu.marked(tokens) if self._menu else tokens, text)

    def passage(self, message: str) -> Passage:
        text, speller = _gist(message), self._classifier.speller
        tokens = [token._replace(word=mended(token.word, speller)) for token in self._tokens(text)]
        return Passage(text, tokens, abridged=text != message or len(tokens) >= MAX_TOKENS)

    def chances(self, passage: Passage) -> Mapping[str, float]:
        return self._classifier.chances(passage.words, passage.mentions)

    def is_common(self, word: str) -> bool:
        return word in self._classifier.common


def _fingerprint(business: Business, menu: Menu | None) -> str:
    """Of all that a model depends on, this package's own code included."""
    package = sorted(file for file in Path(__file__).parent.glob("*.*") if file.is_file())
    files = [(f.name, sha256(content_of(f)).hexdigest()) for f in package + example_files(business)]
    tools = offered_by(business)
    return digest(
        files,
        sorted(labels_of(tools)),
        {name: tool.purpose for name, tool in tools.items()},
        business.model_dump(include={"examples", "answers"}),
        menu and menu.names,
    )


def _gist(message: str) -> str:
    if len(message) <= READ_IN_FULL:
        return message
    sentences = re.findall(r"[^.!?\n]{1,200}(?:[.!?\n]|\s|$)|[^.!?\n]{200}", message)
    telling = beginnings(_WEIGHTY)

    def weight(index: int) -> int:
        words = re.findall(r"\b(\w{1,5})\w*", sentences[index].lower())
        return len(telling.intersection(words)) + 2 * any(word[-3:].isdigit() for word in words)

    kept: list[int] = []
    room = READ_IN_FULL // 2
    for index in sorted(range(len(sentences)), key=weight, reverse=True):
        if room <= 0 or (kept and not weight(index)):
            break
        kept.append(index)
        room -= len(sentences[index])
    return "".join(sentences[index] for index in sorted(kept))
