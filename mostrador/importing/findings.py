"""What an import has to say about a file. However bad the file, it stays short."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from mostrador.domain.base import Language, Model
from mostrador.importing.wording import Refused, shown

LISTED_ERRORS = 50
LISTED_EXAMPLES = 8


class RowError(Model):
    row: int
    """As a spreadsheet numbers it."""
    column: str
    value: str
    message: str


@dataclass
class Findings:
    language: Language
    errors: list[RowError] = field(default_factory=list)
    error_count: int = 0
    counts: Counter[str] = field(default_factory=Counter)
    examples: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    def error(self, row: int, why: Refused, column: str = "", value: str = "") -> None:
        self.error_count += 1
        if len(self.errors) < LISTED_ERRORS:
            message = why.said(self.language)
            self.errors.append(
                RowError(row=row, column=shown(column), value=shown(value), message=message)
            )

    def note(self, key: str, example: object) -> None:
        """Counts one more order or row for the sentence `key`."""
        self.counts[key] += 1
        examples = self.examples[key]
        if len(examples) <= LISTED_EXAMPLES and shown(str(example)) not in examples:
            examples.append(shown(str(example)) if len(examples) < LISTED_EXAMPLES else "…")
