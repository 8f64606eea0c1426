"""The example messages that a business learns from, and their labels."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from mostrador.domain.business import Business
from mostrador.domain.catalog import offered_by
from mostrador.domain.errors import BadInput
from mostrador.domain.labels import labels_of
from mostrador.domain.text import storable
from mostrador.domain.wording import DEFAULTS

UNSUPPORTED = "answer.unsupported"
MAX_FILE_BYTES = 1_000_000

_STAND_INS = {"check_hours": "answer.hours", "check_delivery": "answer.shipping"}
_STAND_INS |= {"check_promotions": "answer.promotions", "check_menu": "answer.menu"}


class Example(NamedTuple):
    text: str
    topic: str
    label: str
    own: bool


def example_files(business: Business) -> list[Path]:
    """The defaults that suit the business, then its own."""
    return [*_default_files(business), *_own_files(business)]


def _default_files(business: Business) -> list[Path]:
    kinds = ("any", "restaurant" if business.restaurant else "shop")
    return [file for kind in kinds for file in sorted((DEFAULTS / "examples" / kind).glob("*.txt"))]


def _own_files(business: Business) -> list[Path]:
    files = sorted((business.folder / "examples").glob("*"))
    return [file for file in files if file.is_file() and not _is_stray(file.name)]


def _is_stray(name: str) -> bool:
    """What editors and file managers leave behind."""
    return bool(re.search(r"^[.~#]|~$|\.(bak|swp|tmp|ini|db|md)$", name, re.IGNORECASE))


def content_of(file: Path) -> bytes:
    try:
        if file.stat().st_size > MAX_FILE_BYTES:
            raise BadInput(f"{file}: larger than the limit of {MAX_FILE_BYTES:,} bytes.")
        return file.read_bytes()
    except OSError as error:
        raise BadInput(f"{file}: {error.strerror}.") from None


def examples_of(business: Business) -> list[Example]:
    labels = labels_of(offered_by(business))
    examples: list[Example] = []
    for file in _default_files(business):
        label = file.stem if file.stem in labels else _STAND_INS.get(file.stem, "")
        topic, label = (label, label) if label in labels else (file.stem, UNSUPPORTED)
        examples += [Example(line, topic, label, own=False) for line in _lines(file)]
    usual = {example.label.partition(".")[0] for example in examples} - {"answer"}
    usual |= {example.label for example in examples}
    own = [*_written(business, labels | usual), *_described(business, usual)]
    return examples + [Example(line, label, label, own=True) for label, line in own]


def _written(business: Business, labels: set[str]) -> Iterator[tuple[str, str]]:
    sources = [(str(file), file.name, _lines(file)) for file in _own_files(business)]
    sources += [(f"examples.{name}", name, lines) for name, lines in business.examples.items()]
    defaults = {file.stem for file in _default_files(business)}
    for source, name, lines in sources:
        label = re.sub(r"(\.txt)+$", "", name.strip().lower())
        if label in labels:
            yield from ((label, line) for line in lines)
        elif label not in defaults:  # A usual tool that is switched off keeps its lines for later.
            choices = ", ".join(get_close_matches(label, labels, 2) or sorted(labels))
            raise BadInput(
                f"{source}: this business has no label {label!r} (try {choices}). "
                "A file of examples is plain text, named LABEL.txt."
            )


def _described(business: Business, usual: set[str]) -> Iterator[tuple[str, str]]:
    """What the business file says of its own answers and tools stands in for examples."""
    for topic, answer in business.answers.items():
        if (label := f"answer.{topic}") not in usual:
            said = " . ".join([*answer.variants("es"), *answer.variants("en")])
            sentences = re.split(r"[.;!\n]", re.sub(r"\{[{%].*?[%}]\}", " ", said))
            lines = [topic.replace("_", " "), *answer.about.split(","), *sentences]
            yield from ((label, line) for line in dict.fromkeys(map(str.strip, lines)) if line)
    for name, contract in offered_by(business).items():
        if name not in usual and name != "answer":
            yield name, name.replace("_", " ")
            yield name, contract.purpose.partition(". ")[0]


def _lines(file: Path) -> list[str]:
    from charset_normalizer import from_bytes  # Only a training needs it.

    decoded = from_bytes(content_of(file), cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if decoded is None:
        raise BadInput(f"{file}: not readable as text. Save it as UTF-8.")
    lines = (line.strip() for line in storable(str(decoded)).splitlines())
    return [line for line in lines if line and not re.match(r"#(?!\w*\d)", line)]
