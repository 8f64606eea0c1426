"""The built-in decider as the rest of the program sees it."""

from pathlib import Path
from typing import TYPE_CHECKING

from mostrador.domain.business import Business
from mostrador.domain.decisions import Decision, Situation

if TYPE_CHECKING:
    from mostrador.deciders.builtin.turn import Interpreter

KEPT_BUSINESSES = 2
"""A message under way may still hold the business as it was before an edit."""


class BuiltIn:
    def __init__(self, cache: Path) -> None:
        self._cache = cache
        self._loaded: list[tuple[Business, Interpreter]] = []

    def prepare(self, business: Business) -> None:
        """Blocks while it loads the business's model, or trains it if the examples changed."""
        self._load(business)

    def read(self, situation: Situation) -> Decision:
        ready = (decide for business, decide in self._loaded if business is situation.business)
        return (next(ready, None) or self._load(situation.business))(situation)

    def _load(self, business: Business) -> "Interpreter":
        from mostrador.deciders.builtin.turn import (
            interpreter,
        )  # numpy loads only where it is used.

        decide = interpreter(business, self._cache)
        self._loaded = [(business, decide), *self._loaded][:KEPT_BUSINESSES]
        return decide
