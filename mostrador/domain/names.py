"""Telling an owner that a name in their file names nothing."""

from collections.abc import Collection, Iterable, Iterator
from difflib import get_close_matches


def missing(key: str, names: Iterable[str], known: Collection[str]) -> Iterator[str]:
    for name in names:
        if name not in known:
            choices = ", ".join(get_close_matches(name, list(known), 1) or sorted(known))
            yield f"{key}: there is no {name!r}" + (f" (try {choices})" if choices else "")
