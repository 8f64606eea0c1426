"""Finding, loading and checking a business file."""

from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path

from jinja2 import StrictUndefined, TemplateError, meta
from pydantic import ValidationError

from mostrador.domain.base import Facts
from mostrador.domain.business import Business, Phrase
from mostrador.domain.catalog import contracts_of
from mostrador.domain.errors import BadInput, explain
from mostrador.domain.wording import BUSINESSES, TEMPLATES, Voice, default_wording
from mostrador.domain.yaml_file import read_yaml

FILE_NAME = "business.yaml"


def shipped() -> list[str]:
    return sorted(file.parent.name for file in BUSINESSES.glob(f"*/{FILE_NAME}"))


def find_folder(name_or_folder: str) -> Path:
    if name_or_folder in shipped():
        return BUSINESSES / name_or_folder
    path = Path(name_or_folder).expanduser().resolve()
    folder = path.parent if path.name == FILE_NAME else path
    if not (folder / FILE_NAME).is_file():
        raise BadInput(
            f"No business at {name_or_folder!r}. Name {' or '.join(shipped())}, "
            f"or a folder with a {FILE_NAME} (`mostrador init FOLDER` writes one)."
        )
    return folder


def is_sample(business: Business) -> bool:
    return business.folder.parent == BUSINESSES


def load_business(name_or_folder: str, edits: Facts | None = None) -> Business:
    """`edits` are what staff added in the console, laid over the file."""
    file = find_folder(name_or_folder) / FILE_NAME
    content = read_yaml(file)
    if not isinstance(content, dict):
        raise BadInput(f"{file}: expected settings such as `name: My shop`.")
    try:
        business = Business.model_validate(overlaid(content, edits or {}))
    except ValidationError as error:
        raise BadInput(f"{file}: {explain(error)}") from None
    business._folder = file.parent
    if faults := [*_unknown_names(business), *_wording_faults(business)]:
        raise BadInput(f"{file}: {'; '.join(faults)}")
    return business


def overlaid(content: Facts, edits: Facts) -> Facts:
    """Mappings merge, lists grow, and any other value is replaced."""
    merged = dict(content)
    for key, edit in edits.items():
        match merged.get(key), edit:
            case dict() as old, dict():
                merged[key] = overlaid(old, edit)
            case list() as old, list():
                merged[key] = [*old, *(item for item in edit if item not in old)]
            case _:
                merged[key] = edit
    return merged


def _missing(key: str, names: list[str], known: set[str]) -> Iterator[str]:
    for name in names:
        if name not in known:
            choices = get_close_matches(name, known, 1) or sorted(known)
            yield f"{key}: there is no {name!r} (try {', '.join(choices)})"


def _unknown_names(business: Business) -> Iterator[str]:
    tools = {name for name, contract in contracts_of(business).items() if contract.purpose}
    team = set(business.specialists)
    topics = {*business.answers, *default_wording()["answer"]}
    for name, specialist in business.specialists.items():
        yield from _missing(f"specialists.{name}.tools", specialist.tools, tools)
        yield from _missing(f"specialists.{name}.topics", specialist.topics, topics)
        yield from _missing(f"specialists.{name}.consults", specialist.consults, team)
    if fallback := business.coordinator.fallback:
        yield from _missing("coordinator.fallback", [fallback], team)
    if rule := business.coordinator.after_complaint:
        yield from _missing("coordinator.after_complaint", [rule.when, rule.add], team)
    roles = {"team", "approver", "owner", *contracts_of(business)}
    yield from _missing("recipients", list(business.recipients), roles)


def _templates(phrase: Phrase) -> set[str]:
    return {*phrase.variants("es"), *phrase.variants("en")}


def _variables(*phrases: Phrase) -> set[str]:
    parsed = (TEMPLATES.parse(template) for phrase in phrases for template in _templates(phrase))
    return {name for tree in parsed for name in meta.find_undeclared_variables(tree)}


def _wording_faults(business: Business) -> Iterator[str]:
    """A sentence that cannot be filled must be found now, not when a customer waits for it."""
    strict = TEMPLATES.overlay(undefined=StrictUndefined)
    for topic, answer in business.answers.items():
        try:
            for template in _templates(answer):
                if "{" in template:
                    strict.from_string(template).render(business=business, _voice=Voice(business))
        except (TemplateError, ArithmeticError, LookupError, TypeError, ValueError) as error:
            yield f"answers.{topic}: {error}"
    yield from _missing("wording", list(business.wording), set(default_wording()))
    for section, phrases in business.wording.items():
        defaults = default_wording().get(section, {})
        if section != "category":
            known = {*defaults, *default_wording()["any_tool"]}
            yield from _missing(f"wording.{section}", list(phrases), known)
        facts = _variables(*defaults.values()) | {"business"}
        for key, phrase in phrases.items():
            try:
                yield from _missing(f"wording.{section}.{key}", sorted(_variables(phrase)), facts)
            except TemplateError as error:
                yield f"wording.{section}.{key}: {error}"
