"""What the classifier sees of a message: words, sounds, concepts and their pairs."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations, pairwise
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from mostrador.deciders.builtin.concepts import DENIED, Mention
from mostrador.deciders.builtin.tokens import DISH, NUMBER, ORDER_ID, PAUSES, sound

Hashes = NDArray[np.uint32]
Floats = NDArray[np.float32]

WORD, WORD_PAIR, SOUND, CONCEPT, CONCEPT_PAIR = 1.0, 0.4, 0.35, 2.2, 1.1
"""How much a feature of each kind weighs."""
_COURTESIES = ("greeting", "polite")
_CHATTER = frozenset({*_COURTESIES, "day", "bot", "check", "want", "can", "how", "what", "fine"})
_PAIRED_CONCEPTS = 16


def features(words: Sequence[str], found: Sequence[Mention]) -> tuple[Hashes, Floats]:
    """Sorted hashes, each with its weight."""
    asks = "?" in words or "¿" in words
    kept = _without_courtesies(words, found)
    denied = {i for m in found if m.mood == DENIED for i in range(m.start, m.end)}
    plain = [DENIED * (index in denied) + words[index] for index in kept]
    concepts = [(m.start, m.mood + m.concept) for m in found if m.start in kept]
    concepts += [(i, words[i]) for i in kept if words[i] in (DISH, NUMBER, ORDER_ID)]
    row = [concept for _, concept in sorted(concepts)]
    distinct = [*dict.fromkeys(row), *"?" * asks]
    pairs = [f"{a}&{b}" for a, b in combinations(sorted(distinct[:_PAIRED_CONCEPTS]), 2)]
    pairs += [f"{a}>{b}" for a, b in pairwise(["^", *row, "$"])]
    blocks = [
        (CONCEPT, _hashed(f"={concept}" for concept in distinct)),
        (CONCEPT_PAIR, _hashed(pairs)),
        (WORD, _hashed(plain)),
        (WORD_PAIR, _hashed(f"{a} {b}" for a, b in pairwise(["^", *plain, "$"]))),
        *((SOUND, _sounds(word)) for word in set(plain) if word.isalpha()),
    ]
    hashes, first = np.unique(np.concatenate([block for _, block in blocks]), return_index=True)
    weights = np.repeat([weight for weight, _ in blocks], [len(block) for _, block in blocks])
    return hashes, weights[first].astype(np.float32)


def _without_courtesies(words: Sequence[str], found: Sequence[Mention]) -> dict[int, None]:
    """The places of the words that count. A hello says nothing about the request after it."""
    places = dict.fromkeys(index for index, word in enumerate(words) if word not in PAUSES)
    courteous = {i for m in found if m.concept in _COURTESIES for i in range(m.start, m.end)}
    has_more = {m.concept for m in found} - _CHATTER or {DISH, ORDER_ID} & set(words)
    return {index: None for index in places if index not in courteous} if has_more else places


def _hashed(names: Iterable[str]) -> Hashes:
    return np.array([crc32(name.encode()) for name in names], np.uint32)


@lru_cache(maxsize=2048)
def _sounds(word: str) -> Hashes:
    heard = f"<{sound(word[:20])}>"
    return _hashed(f"~{heard[i : i + n]}" for n in (3, 4, 5) for i in range(len(heard) - n + 1))
