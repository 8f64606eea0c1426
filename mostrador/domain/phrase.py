"""A sentence as the business file and the default wording give it."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from mostrador.domain.base import Language, Model

Variants = str | Annotated[list[str], Field(min_length=1)]


class Phrase(Model):
    """One thing to say, in one or more variants. A missing language falls back to the other."""

    es: Variants | None = None
    en: Variants | None = None

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if self.es is None and self.en is None:
            raise ValueError("give the text under `es`, `en` or both")
        return self

    def variants(self, language: Language) -> list[str]:
        own: Variants | None = getattr(self, language)
        found = own if own is not None else self.es or self.en or ""
        return [found] if isinstance(found, str) else found
