"""The decider that needs no key: a small classifier, and rules for numbers, dishes and context."""

from mostrador.deciders.builtin.decider import BuiltIn
from mostrador.deciders.builtin.examples import example_files

__all__ = ["BuiltIn", "example_files"]
