"""Errors that are the user's to mend: shown as one message, never as a traceback."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:  # `mostrador --help` loads this module, and has no use for pydantic.
    from pydantic import ValidationError


class MostradorError(Exception):
    """The message names the cause and, where there is one, the next step."""


class BadInput(MostradorError):
    """A message, file or setting cannot be used as it is."""


class TooMany(MostradorError):
    """A stated rate limit was passed."""


class Unavailable(MostradorError):
    """A server that we need is not answering."""


def explain(error: "ValidationError") -> str:
    """One `key.path: what is wrong` per fault, without the value, which may be a secret."""
    faults = (
        (".".join(map(str, fault["loc"])), fault["msg"].removeprefix("Value error, "))
        for fault in error.errors()
    )
    return "; ".join(f"{key}: {why}" if key else why for key, why in faults)
