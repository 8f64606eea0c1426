"""Finding a menu's dishes in a message, by any of their names and however they are spelled."""

import re
from collections.abc import Iterator

from rapidfuzz import process
from rapidfuzz.distance import OSA

from mostrador.deciders.builtin.concepts import forms
from mostrador.deciders.builtin.tokens import (
    DISH,
    NUMBER,
    Token,
    Tokens,
    joined,
    sound,
    tokenize,
    vocabulary,
    word_at,
)
from mostrador.domain.restaurant.settings import Restaurant

_LINKS = vocabulary("de del al of a")
_BEFORE_A_NAME = _LINKS | {NUMBER, "un", "una", "hay", "tienen"}
_TAKEN = {f"{whose} {what}" for whose in ("mi", "el", "la") for what in ("orden", "pedido")}
_INTRODUCES = re.compile(r"\b(soy|llamo|nombre de|name is|calle|colonia|dona|senora)$")


class Menu:
    def __init__(self, restaurant: Restaurant) -> None:
        self._names: dict[tuple[str, ...], list[tuple[str, str]]] = {}
        for key, dish in restaurant.menu.items():
            for name in (dish.name, dish.translation, key.replace("_", " "), *dish.aliases):
                self._learn(name, key, dish.group)
        for key, group in restaurant.groups.items():
            for name in (group.name, group.translation, key.replace("_", " "), *group.aliases):
                self._learn(name, "", key)
        self._longest = max(map(len, self._names))
        self._words = {word for name in self._names for word in name}
        self._by_sound = {sound(_singular(word)): word for word in sorted(self._words)}

    @property
    def names(self) -> list[tuple[str, ...]]:
        return sorted(self._names)

    def _learn(self, name: str, item: str, group: str) -> None:
        if words := tuple(token.word for token in tokenize(name)):
            self._names.setdefault(words, []).append((item, group))
            self._names.setdefault(tuple(map(_singular, words)), []).append((item, group))

    def _as_on_menu(self, word: str, before: str) -> str:
        for base in _bases(word):
            if base in self._words:
                return base
        if len(word) < 4 or forms(word):
            return word
        # Where a dish is expected, a rougher likeness will do.
        likeness = 0.8 if before in _BEFORE_A_NAME else 0.86
        heard = sound(_singular(word))
        near = process.extractOne(
            heard, self._by_sound.keys(), scorer=OSA.normalized_similarity, score_cutoff=likeness
        )
        return self._by_sound[near[0]] if near else word

    def marked(self, tokens: Tokens) -> list[Token]:
        """Each dish as one token. One with no value names only a group: "tres tacos"."""
        words = [self._as_on_menu(t.word, word_at(tokens, i - 1)) for i, t in enumerate(tokens)]
        found: list[Token] = []
        index = 0
        while index < len(tokens):
            length, options = self._name_at(words, index)
            if options and not _is_something_else(tokens, index, length):
                _add(found, tokens[index].start, tokens[index + length - 1].end, options)
            else:
                found += tokens[index : index + length]
            index += length
        return found

    def _name_at(self, words: list[str], index: int) -> tuple[int, list[tuple[str, str]]]:
        for length in range(min(self._longest, len(words) - index), 0, -1):
            if options := self._names.get(tuple(words[index : index + length])):
                return length, options
        return 1, []


def _is_something_else(tokens: Tokens, index: int, length: int) -> bool:
    """A person or a street that is called like a dish, or "tomar mi orden"."""
    is_a_name = _INTRODUCES.search(joined(tokens[max(index - 2, 0) : index]))
    return bool(is_a_name) or joined(tokens[index + length : index + length + 2]) in _TAKEN


def _add(found: list[Token], start: int, end: int, options: list[tuple[str, str]]) -> None:
    """A dish and its group, side by side in either order, are one mention: "pastor tacos"."""
    gap = 0
    while gap < 2 and word_at(found, len(found) - 1 - gap) in _LINKS | {"con", "with"}:
        gap += 1
    if word_at(found, len(found) - 1 - gap) == DISH:
        before = found[-1 - gap]
        for item, group in options:
            if group == before.group and (before.value == item or not (before.value and item)):
                found[-1 - gap :] = [before._replace(end=end, value=before.value or item)]
                return
    found.append(Token(DISH, start, end, *options[0]))


def _singular(word: str) -> str:
    return word.removesuffix("s") if len(word) > 3 else word


def _bases(word: str) -> Iterator[str]:
    """A word, and what it may be the plural or the diminutive of."""
    yield from (word, single := _singular(word), word.removesuffix("es"))
    if single.endswith(("ito", "ita")):
        root = single[:-3].replace("qu", "c") if single[:-3].endswith("qu") else single[:-3]
        yield from (root + single[-1], root.removesuffix("c"))
