"""A trained linear model: its cache, and prediction with numpy alone."""

import json
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile

import numpy as np
from filelock import FileLock

from mostrador.deciders.builtin.concepts import Mention, beginnings, forms
from mostrador.deciders.builtin.features import features
from mostrador.deciders.builtin.tokens import Speller, sound
from mostrador.domain.errors import Unavailable

KEPT_MODELS = 8
_ALARMS = frozenset({"injury", "alarming", "legal"})


class Lesson(NamedTuple):
    words: Sequence[str]
    topic: str
    """The label that it was written for."""
    label: str
    """What that reads as in this business."""
    own: bool
    """The business's, not one of the defaults."""


class Classifier:
    def __init__(self, file: Path) -> None:
        with np.load(file) as saved:
            self._hashes, self._rarity = saved["hashes"], saved["rarity"]
            self._weights, self._bias = saved["weights"], saved["bias"]
            self._labels: list[str] = saved["labels"].tolist()
            self.common = frozenset(saved["common"].tolist())
            """Words that several examples share."""
            self.speller = Speller(saved["vocabulary"].tolist())
        self._rarest = self._rarity.max()

    def chances(self, words: Sequence[str], found: Sequence[Mention]) -> dict[str, float]:
        """The probability of each label."""
        hashes, weights = features(words, found)
        rows = np.searchsorted(self._hashes, hashes).clip(max=len(self._hashes) - 1)
        known = self._hashes[rows] == hashes
        # What was never seen still counts in the length, so a strange message scores low.
        values = weights * np.where(known, self._rarity[rows], self._rarest)
        scores = values[known] @ self._weights[rows[known]] / np.linalg.norm(values) + self._bias
        odds = np.exp(scores - scores.max())
        chances = dict.fromkeys(self._labels, 0.0)
        for label, chance in zip(self._labels, (odds / odds.sum()).tolist(), strict=True):
            chances[label] += chance
        return chances


def mended(word: str, speller: Speller) -> str:
    """A slip is never mended into an alarm: "bonito" is one letter from how "vómito" sounds."""
    guess = word if forms(word) else speller.mend(word)
    is_alarm = guess[:5] in beginnings(_ALARMS)
    return word if is_alarm and sound(guess) != sound(word) else guess


def cached(file: Path, lessons: Callable[[], list[Lesson]]) -> Classifier:
    """Of several processes that want one model, one trains it and the others wait."""
    file.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(file.parent / "training.lock"):
        with suppress(FileNotFoundError, BadZipFile, EOFError, ValueError):
            return Classifier(file)
        _train(file, lessons())
        for stale in sorted(file.parent.glob("builtin-*.npz"), key=_age)[KEPT_MODELS:]:
            stale.unlink()
        return Classifier(file)


def _age(file: Path) -> float:
    return -file.stat().st_mtime


def _train(file: Path, lessons: list[Lesson]) -> None:
    """In a process of its own, so that scikit-learn's memory goes back when it ends."""
    trainer = subprocess.run(
        [sys.executable, "-m", f"{__package__}.training", file.resolve()],
        input=json.dumps(lessons),
        capture_output=True,
        text=True,
        cwd=Path(__file__).parents[3],
    )
    if trainer.returncode:
        cause = trainer.stderr.strip().rpartition("\n")[2] or f"exit code {trainer.returncode}"
        raise Unavailable(f"The built-in decider could not be trained: {cause}")
