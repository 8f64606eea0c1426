"""Finding a menu's dishes in a message, by any of their names and however they are spelled."""

from collections.abc import Iterator

from mostrador.deciders.builtin.concepts import forms
from mostrador.deciders.builtin.tokens import DISH, Speller, Token, Tokens, tokenize, word_at
from mostrador.domain.restaurant.settings import Restaurant

_LINKS = frozenset({"de", "del", "al", "of", "a"})


class Menu:
    def __init__(self, restaurant: Restaurant) -> None:
        self._names: dict[tuple[str, ...], list[tuple[str, str]]] = {}
        for key, dish in restaurant.menu.items():
            for name in (dish.name, key.replace("_", " "), *dish.aliases):
                self._learn(name, key, dish.group)
        for key, group in restaurant.groups.items():
            for name in (key.replace("_", " "), *group.aliases):
                self._learn(name, "", key)
        self._longest = max(map(len, self._names))
        known = sorted({word for name in self._names for word in name})
        self._known, self._speller = set(known), Speller(known, slips_from=6)

    def _learn(self, name: str, item: str, group: str) -> None:
        if words := tuple(token.word for token in tokenize(name)):
            self._names.setdefault(words, []).append((item, group))
            self._names.setdefault(tuple(map(_singular, words)), []).append((item, group))

    def _as_on_menu(self, word: str) -> str:
        for base in _bases(word):
            if base in self._known:
                return base
        if forms(word):
            return word
        mended = (self._speller.mend(base) for base in (word, _singular(word)))
        return next((base for base in mended if base in self._known), word)

    def marked(self, tokens: Tokens) -> list[Token]:
        """Each dish as one token. One with no value names only a group: "tres tacos"."""
        words = [self._as_on_menu(token.word) for token in tokens]
        found: list[Token] = []
        index = 0
        while index < len(tokens):
            length, options = self._name_at(words, index)
            if options:
                _add(found, tokens[index].start, tokens[index + length - 1].end, options)
            else:
                found.append(tokens[index])
            index += length
        return found

    def _name_at(self, words: list[str], index: int) -> tuple[int, list[tuple[str, str]]]:
        for length in range(min(self._longest, len(words) - index), 0, -1):
            if options := self._names.get(tuple(words[index : index + length])):
                return length, options
        return 1, []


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
