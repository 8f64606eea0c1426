"""What a message mentions, and whether it affirms it, denies it or only supposes it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

from mostrador.deciders.builtin.tokens import ORDER_ID, PAUSES, STOPS, vocabulary

DENIED, SUPPOSED = "not:", "if:"
FAULTS = frozenset({"damage", "incomplete", "wrong", "lost"})

FILLERS = vocabulary(
    """el la los las mi mis su sus tu este esta ese esa un una me te se le les lo nos ha han he
    ya muy tan super bien todo the my this that it a an your really very been yet"""
) | {ORDER_ID}
NEGATORS = vocabulary(
    "no ni nadie nobody nunca jamas tampoco sin ningun ninguna not never nor without"
)
_NEGATION_CROSSES = FILLERS | vocabulary(
    """quiero queremos quisiera necesito ocupo deseo busco pido pidas pidan pedi estoy pidiendo
    que es para por de a con hace falta necesario vayan vayas voy van ocurra hagan hagas
    manden mandes envien envies den pases hablar esta estaba estaban llego llegaron arrive
    arrived come vino interesa ningun want wanna need to for you asking looking trying going
    any send talk speak with be"""
)
_STATES = vocabulary("cold damage late incomplete wrong")
_ASKS_WHETHER = vocabulary(
    """saber ver preguntar dime decir dices checar revisar confirmar confirmas que pues know see
    check wondering ask me"""
)
_SUPPOSES = re.compile(
    r"(if|unless|otherwise|suppose|hypothetically|in case|en caso|supon(g|i)\w+|por si"
    r"|de lo contrario|o (lo|la|les|me|voy|cancelo)|or (i|else)|si (?![,.!]|quiero|por favor))\b"
)


class Mention(NamedTuple):
    concept: str
    start: int
    end: int
    mood: str
    """Empty when affirmed, else DENIED or SUPPOSED."""


@dataclass(slots=True)
class _Node:
    concepts: tuple[str, ...] = ()
    following: dict[str, "_Node"] = field(default_factory=dict)


def _phrases() -> Iterator[tuple[str, tuple[str, ...]]]:
    text = Path(__file__).with_name("concepts.txt").read_text("utf-8")
    for concept, entries in re.findall(r"^(\w+):(.*(?:\n .*)*)", text, re.MULTILINE):
        for entry in entries.split(","):
            for phrase in product(*(choices.split("/") for choices in entry.split())):
                yield concept, phrase


@cache
def _tree() -> _Node:
    root = _Node()
    for concept, phrase in _phrases():
        node = root
        for word in phrase:
            node = node.following.setdefault(word, _Node())
        node.concepts += (concept,) * (concept != "plain")
    return root


@cache
def lexicon() -> frozenset[str]:
    """Every word and stem of the concepts."""
    return frozenset(word for _, phrase in _phrases() for word in phrase)


@cache
def beginnings(concepts: frozenset[str]) -> frozenset[str]:
    """The first five letters of these concepts' single words, for a glance at a long text."""
    singles = (phrase for concept, phrase in _phrases() if concept in concepts and len(phrase) == 1)
    return frozenset(word.rstrip("*")[:5] for (word,) in singles)


@lru_cache(maxsize=2048)
def forms(word: str) -> tuple[str, ...]:
    """The entries of the lexicon that fit a word, the most exact first."""
    stems = (f"{word[:length]}*" for length in range(min(len(word), 16), 2, -1))
    return tuple(form for form in (word, *stems) if form in lexicon())


def _longest(node: _Node, words: Sequence[str], index: int) -> tuple[int, tuple[str, ...]]:
    """Where the longest phrase through this node ends, and what it means."""
    best = (index, node.concepts) if node.concepts else (0, ())
    if index < len(words) and node.following:
        steps = [node.following[form] for form in forms(words[index]) if form in node.following]
        for step in steps:
            best = max(best, _longest(step, words, index + 1), key=lambda found: found[0])
        if node is not _tree() and words[index] in FILLERS:
            onward = _longest(_Node((), node.following), words, index + 1)
            best = max(best, onward, key=lambda found: found[0])
    return best


def mentions(words: Sequence[str]) -> list[Mention]:
    """Negators that belong to a phrase, as in "no sirve", deny nothing after it."""
    found: list[Mention] = []
    index, denied, supposed = 0, False, False
    while index < len(words):
        word = words[index]
        end, concepts = _longest(_tree(), words, index)
        if (
            word in NEGATORS
            and "waiting" in concepts
            and _STATES & {*_longest(_tree(), words, end)[1]}
        ):
            end, concepts = index, ()  # "No llegó frío" did arrive.
        end = max(end, index + 1)
        if "polite" not in concepts and _supposes(words, index):
            supposed = True
        mood = DENIED if denied else SUPPOSED if supposed else ""
        found += [Mention(concept, index, end, mood) for concept in concepts]
        if word in NEGATORS and not concepts:
            denied = True
        elif word in PAUSES or words[end - 1] not in _NEGATION_CROSSES or word in NEGATORS:
            denied = False
        supposed = supposed and word not in STOPS - {"¿"}
        index = end
    return found


def _supposes(words: Sequence[str], index: int) -> bool:
    after_a_question = index > 0 and words[index - 1] in _ASKS_WHETHER
    return not after_a_question and bool(_SUPPOSES.match(" ".join(words[index : index + 3])))
