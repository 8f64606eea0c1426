"""What a tool declares, so that the workflow can enforce what a prompt could only ask for."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    ValidationInfo,
    WithJsonSchema,
    model_validator,
)
from pydantic.types import StringConstraints

from mostrador.domain.base import Facts
from mostrador.domain.calls import Call, Retry
from mostrador.domain.parcels import Parcel
from mostrador.domain.text import quoted, storable

IDENTITY = ("customer_phone",)


def _own_words(phrase: str, info: ValidationInfo) -> str | None:
    return quoted(phrase[:300], info.context["said"] if info.context else "")


_TEXT = WithJsonSchema({"type": "string"})

OrderId = Annotated[
    str,
    StringConstraints(pattern=r"^[A-Za-z0-9_-]*[0-9][A-Za-z0-9_-]*$", max_length=40),
    BeforeValidator(lambda value: str(value).strip().removeprefix("#")),
    _TEXT,
]
_UNSPOKEN = AfterValidator(lambda text: storable(text)[:300])
FreeText = Annotated[str, _UNSPOKEN, _TEXT]
"""A decider's own words. They stay in the receipt and never fill a sentence."""
Quoted = Annotated[str, AfterValidator(_own_words), _TEXT]
"""Words that the customer wrote, or None if they did not. Safe to read back to them."""


def one_of(choices: Iterable[str]) -> Any:
    """A type for choices that come from the business file."""
    return Literal[tuple(choices)]


class Arguments(BaseModel):
    """What a decider may supply. Anything else that it sends, such as a phone, is dropped."""

    model_config = ConfigDict(extra="ignore", coerce_numbers_to_str=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _null_is_absent(cls, given: object) -> object:
        if isinstance(given, dict):
            return {name: value for name, value in given.items() if value not in (None, "")}
        return given


@dataclass(frozen=True)
class Then:
    """A delivery that is owed after these outcomes."""

    tool: str
    on: tuple[str, ...]


@dataclass(frozen=True)
class Contract:
    name: str
    effect: Literal["read", "write", "talk", "delivery"]
    purpose: str = ""
    """When to use it and when not. Without one, the tool is the system's and never offered."""
    arguments: type[Arguments] = Arguments
    injected: tuple[str, ...] = ()
    unkeyed: tuple[str, ...] = ()
    """Arguments that do not make a call a different call."""
    first: str | None = None
    """A read that must pass before this tool runs. It also fills the read-back."""
    then: tuple[Then, ...] = ()
    confirm: Literal["never", "in_doubt", "always"] = "never"
    approval: bool = False
    child: bool = False
    """Runs as the child workflow of this name rather than as a single activity."""
    retry: Retry = field(default_factory=Retry)
    recall: tuple[str, ...] = ()
    """The facts that a model may see. Policy numbers are never among them."""
    compose: Callable[[str, Facts], Parcel | None] | None = None
    """For a delivery: builds the parcel from the name and the facts of the tool that owes it."""

    def checked(self, arguments: Facts, said: str = "") -> Call:
        """Raises ValidationError. `said` is what the customer wrote, for `Quoted` arguments."""
        valid = self.arguments.model_validate(arguments, context={"said": said})
        return Call(tool=self.name, arguments=valid.model_dump(mode="json", exclude_none=True))

    def keyed(self, arguments: Facts) -> Facts:
        return {name: value for name, value in arguments.items() if name not in self.unkeyed}

    def speakable(self, arguments: Facts) -> Facts:
        fields = self.arguments.model_fields
        return {
            name: value
            for name, value in arguments.items()
            if name in fields and _UNSPOKEN not in fields[name].metadata
        }

    @cached_property
    def schema(self) -> Facts:
        schema = self.arguments.model_json_schema()
        compact: Facts = _compact(schema, schema.pop("$defs", {}))
        compact.pop("description", None)
        return compact


def _compact(node: Facts, definitions: Facts) -> Facts:
    """The same schema in fewer tokens, and without references, which small servers mishandle."""
    node = {key: value for key, value in node.items() if key not in ("title", "default")}
    if reference := node.pop("$ref", None):
        return _compact(definitions[reference.rpartition("/")[2]] | node, definitions)
    options = [option for option in node.get("anyOf", ()) if option.get("type") != "null"]
    if len(options) == 1:
        del node["anyOf"]
        return _compact(options[0] | node, definitions)
    if "const" in node:
        node["enum"] = [node.pop("const")]
    if "items" in node:
        node["items"] = _compact(node["items"], definitions)
    if "properties" in node:
        node["properties"] = {k: _compact(v, definitions) for k, v in node["properties"].items()}
    return node
