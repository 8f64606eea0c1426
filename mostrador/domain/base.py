"""Types that the rest of the domain is built from."""

import hashlib
import json
import re
from datetime import timedelta
from decimal import Decimal
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints

Language = Literal["es", "en"]
Facts = dict[str, Any]
"""Named JSON values: the arguments of a call, or what a result knows."""

Name = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9_]{0,47}$")]
Email = Annotated[str, StringConstraints(pattern=r"^[^@\s<>,;\"]+@[^@\s<>,;\"]+$", max_length=254)]
Money = Annotated[Decimal, Field(ge=0, max_digits=14, decimal_places=2)]


class Model(BaseModel):
    """Immutable, and strict about unknown keys so that a typo in a file is an error."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", use_attribute_docstrings=True, defer_build=True
    )


def _spelled_duration(value: object) -> object:
    if not isinstance(value, str):
        return value
    if match := re.fullmatch(r"(\d{1,9}(?:\.\d+)?) ?(second|minute|hour|day)s?", value.lower()):
        return timedelta(**{f"{match[2]}s": float(match[1])})
    raise ValueError('write a time such as "30 minutes", "4 hours" or "2 days"')


Duration = Annotated[
    timedelta,
    Field(gt=timedelta(0), le=timedelta(days=200_000)),
    BeforeValidator(_spelled_duration, json_schema_input_type=str),
]


def digest(*parts: object) -> str:
    """A stable name for these values that does not reveal them."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=str).encode()).hexdigest()[:24]
