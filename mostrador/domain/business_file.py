"""Finding, loading and checking a business file."""

from collections.abc import Iterator
from pathlib import Path

from pydantic import ValidationError

from mostrador.domain.base import Facts
from mostrador.domain.business import Business
from mostrador.domain.catalog import USUAL_TOPICS, contracts_of
from mostrador.domain.declared.faults import declared_faults
from mostrador.domain.errors import BadInput, explain
from mostrador.domain.names import missing
from mostrador.domain.orders import Status
from mostrador.domain.wording import BUSINESSES
from mostrador.domain.wording_faults import wording_faults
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
    faults = [*declared_faults(business)] or [*_unknown_names(business), *wording_faults(business)]
    if faults:
        raise BadInput(f"{file}: {'; '.join(dict.fromkeys(faults))}")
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


def _unknown_names(business: Business) -> Iterator[str]:
    tools = {name for name, contract in contracts_of(business).items() if contract.purpose}
    team = set(business.specialists)
    topics = {*business.answers, *USUAL_TOPICS}
    for name, specialist in business.specialists.items():
        yield from missing(f"specialists.{name}.tools", specialist.tools, tools)
        yield from missing(f"specialists.{name}.topics", specialist.topics, topics)
        yield from missing(f"specialists.{name}.consults", specialist.consults, team)
    if fallback := business.coordinator.fallback:
        yield from missing("coordinator.fallback", [fallback], team)
    if rule := business.coordinator.after_complaint:
        yield from missing("coordinator.after_complaint", [rule.when, rule.add], team)
    roles = {"team", "approver", "owner", *contracts_of(business)}
    yield from missing("recipients", list(business.recipients), roles)
    table = business.orders_table
    if table and table.may_cancel and Status.CANCELLED not in business.statuses:
        yield "statuses.cancelled: give the word that a cancellation writes into your table"
