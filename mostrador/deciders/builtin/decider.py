"""The built-in decider as the rest of the program sees it."""

from pathlib import Path

from mostrador.deciders.builtin.reader import Reader
from mostrador.deciders.builtin.turn import Turn
from mostrador.domain.business import Business
from mostrador.domain.decisions import Decision, Situation

KEPT_READERS = 2
"""A message under way may still hold the business as it was before an edit."""


class BuiltIn:
    def __init__(self, cache: Path) -> None:
        self._cache = cache
        self._readers: list[tuple[Business, Reader]] = []

    def prepare(self, business: Business) -> None:
        """Blocks while it loads the business's model, or trains it if the examples changed."""
        self._load(business)

    def read(self, situation: Situation) -> Decision:
        loaded = (reader for business, reader in self._readers if business is situation.business)
        return Turn(situation, next(loaded, None) or self._load(situation.business)).decision()

    def _load(self, business: Business) -> Reader:
        reader = Reader(business, self._cache)
        self._readers = [(business, reader), *self._readers][:KEPT_READERS]
        return reader
