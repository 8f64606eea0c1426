"""`{{ name }}` for a value and `${NAME}` for a secret. A value is never read as a template."""

import re
from collections.abc import Iterator, Mapping
from urllib.parse import quote

import phonenumbers
from pydantic import JsonValue

from mostrador.domain.base import Facts
from mostrador.domain.errors import BadInput

PLACEHOLDER = re.compile(r"\{\{\s*(\w+)\s*\}\}")
SECRET = re.compile(r"\$\{([A-Z][A-Z0-9_]*)\}")
PHONE_NAMES = ("customer_phone", "customer_phone_digits", "customer_phone_national")

_SQL_TOKEN = re.compile(
    r"""\b[eE]'(?:[^'\\]|\\.)*' | '[^']*' | "[^"]*" | --[^\n]* | /\*.*?\*/ | ::
    | (?P<tag>\$\w*\$).*?(?P=tag) | :(?P<name>[a-z]\w*)""",
    re.VERBOSE | re.DOTALL,
)


def texts_in(template: object) -> Iterator[str]:
    if isinstance(template, str):
        yield template
    elif isinstance(template, dict | list):
        for item in template.values() if isinstance(template, dict) else template:
            yield from texts_in(item)


def names_in(template: object, pattern: re.Pattern[str] = PLACEHOLDER) -> set[str]:
    return {name for text in texts_in(template) for name in pattern.findall(text)}


def phone_values(phone: str | None) -> Facts:
    if phone is None:
        return {}
    national = phonenumbers.national_significant_number(phonenumbers.parse(phone))
    return dict(zip(PHONE_NAMES, (phone, phone.removeprefix("+"), national), strict=True))


def as_text(value: object) -> str:
    return "" if value is None else str(value)


def filled(template: JsonValue, values: Facts) -> JsonValue:
    """A lone placeholder keeps its value's type, and its key is left out if it has no value."""
    if isinstance(template, dict):
        pairs = ((key, item, filled(item, values)) for key, item in template.items())
        return {key: value for key, item, value in pairs if value is not None or item is None}
    if isinstance(template, list):
        return [filled(item, values) for item in template]
    if not isinstance(template, str):
        return template
    if alone := PLACEHOLDER.fullmatch(template):
        return values.get(alone[1])
    return PLACEHOLDER.sub(lambda found: as_text(values.get(found[1])), template)


def filled_url(url: str, values: Facts) -> str:
    """Raises BadInput rather than let a value leave its path segment, however it is decoded."""

    def segment(found: re.Match[str]) -> str:
        text = as_text(values.get(found[1]))
        if not text.strip(". ") or not text.isprintable() or re.search(r"[/\\%;]|\.\.", text):
            raise BadInput(f"The value of {found[1]} cannot be part of an address.")
        return quote(text, safe="")

    return PLACEHOLDER.sub(segment, url)


def secret(name: str, environment: Mapping[str, str]) -> str:
    if not (value := environment.get(name, "").strip()):
        raise BadInput(f"Set {name} in the environment or in .env.")
    if not (value.isascii() and value.isprintable()):
        raise BadInput(f"{name} holds a line break or an accent. Copy it again.")
    return value


def with_secrets(templates: Mapping[str, str], environment: Mapping[str, str]) -> dict[str, str]:
    return {
        key: SECRET.sub(lambda found: secret(found[1], environment), template)
        for key, template in templates.items()
    }


def numbered(query: str) -> tuple[str, list[str]]:
    """The query with `$1` for each `:name`, and the names in that order."""
    names: list[str] = []

    def number(token: re.Match[str]) -> str:
        if not (name := token["name"]):
            return token[0]
        if name not in names:
            names.append(name)
        return f"${names.index(name) + 1}"

    return _SQL_TOKEN.sub(number, query), names
