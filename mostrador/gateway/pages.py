"""What every HTML page shares: escaping, security headers, static files and its two languages."""

import mimetypes
from collections.abc import Mapping
from datetime import UTC, date, datetime
from functools import cached_property
from pathlib import Path
from typing import get_args

import phonenumbers
from babel import dates, numbers
from fastapi import HTTPException, Request
from fastapi.responses import HTMLResponse, Response
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from mostrador.domain.base import Language, digest
from mostrador.domain.business import Business, Phrase
from mostrador.domain.phones import normalised
from mostrador.domain.wording import Voice
from mostrador.domain.yaml_file import read_yaml

LANGUAGES: tuple[Language, ...] = get_args(Language)
POLICY = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'"
HEADERS = {
    "Content-Security-Policy": f"{POLICY}; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def language_of(request: Request, business: Business) -> Language:
    """The visitor's choice, else the business's own."""
    chosen = request.cookies.get("language")
    return next((language for language in LANGUAGES if language == chosen), business.language)


class Words(Voice):
    """A page's `t`: `t("section.key", **facts)` is an interface string, and `t.money` a format."""

    def __init__(self, business: Business, language: Language, strings: Mapping[str, Phrase]):
        super().__init__(business, language)
        self._strings, self._locale = strings, business.locale(language)

    def __call__(self, key: str, /, **facts: object) -> str:
        return self.say(key, **facts)

    def phrase(self, key: str) -> Phrase | None:
        return self._strings.get(key) or super().phrase(key)

    def number(self, value: float) -> str:
        return numbers.format_decimal(value, "#,##0.#", locale=self._locale)

    def phone(self, written: str) -> str:
        if (phone := normalised(written, self.business.region)) is None:
            return written
        spaced = phonenumbers.PhoneNumberFormat.INTERNATIONAL
        return phonenumbers.format_number(phonenumbers.parse(phone), spaced)

    def date(self, value: date) -> str:
        return dates.format_date(value, locale=self._locale)

    def moment(self, value: datetime) -> str:
        day, clock = value.astimezone(self.business.time_zone).date(), self.clock(value.isoformat())
        return clock if day == self.business.today() else f"{self.date(day)}, {clock}"

    def relative(self, value: datetime) -> str:
        """Such as "5 minutes ago" or "in 2 days"."""
        gap = value - datetime.now(UTC)
        return dates.format_timedelta(gap, "minute", add_direction=True, locale=self._locale)


class Pages:
    """The pages of one folder, which holds `templates`, `strings` and `static`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._templates = Environment(
            loader=FileSystemLoader(folder / "templates"),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self._templates.globals["versioned"] = self._versioned

    def words(self, business: Business, language: Language) -> Words:
        return Words(business, language, self._strings)

    def render(self, template: str, t: Words, status: int = 200, /, **facts: object) -> Response:
        html = self._templates.get_template(template).render(facts, t=t, business=t.business)
        return HTMLResponse(html, status, HEADERS)

    def static(self, name: str) -> Response:
        """Link to it as `versioned(name)`, because browsers keep it."""
        if name not in self._files:
            raise HTTPException(404, "There is no such file.")
        headers = HEADERS | {"Cache-Control": "public, max-age=86400"}
        return Response(self._files[name], 200, headers, mimetypes.guess_type(name)[0])

    def _versioned(self, name: str) -> str:
        return f"{name}?v={self._version}"

    @cached_property
    def _version(self) -> str:
        return digest(self._files)[:8]

    @cached_property
    def _files(self) -> dict[str, bytes]:
        return {file.name: file.read_bytes() for file in self._folder.glob("static/*")}

    @cached_property
    def _strings(self) -> dict[str, Phrase]:
        return {
            f"{section}.{key}": Phrase(**phrase)
            for file in sorted(self._folder.glob("strings/*.yaml"))
            for section, phrases in read_yaml(file).items()
            for key, phrase in phrases.items()
        }
