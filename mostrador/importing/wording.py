"""What an import tells the owner, in English for the terminal and in both for the console."""

from functools import cache
from pathlib import Path

from mostrador.domain.base import Language
from mostrador.domain.errors import BadInput
from mostrador.domain.yaml_file import read_yaml

SHOWN_CHARACTERS = 60


@cache
def _sentences() -> dict[str, dict[Language, str]]:
    sentences: dict[str, dict[Language, str]] = read_yaml(Path(__file__).with_suffix(".yaml"))
    return sentences


def say(key: str, language: Language, /, **facts: object) -> str:
    return _sentences()[key][language].format(**facts)


def shown(text: str) -> str:
    """A cell as it may stand in a message: short, and with nothing that steers a terminal."""
    cut = text if len(text) <= SHOWN_CHARACTERS else text[:SHOWN_CHARACTERS] + "…"
    return "".join(letter if letter.isprintable() else " " for letter in cut)


class Refused(BadInput):
    """A file or a cell that cannot be imported. `key` names the sentence that says why."""

    def __init__(self, key: str, /, **facts: object) -> None:
        self.key, self.facts = key, facts

    def said(self, language: Language) -> str:
        return say(self.key, language, **self.facts)

    def __str__(self) -> str:
        return self.said("en")
