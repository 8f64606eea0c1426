"""One entry under `tools` in the business file."""

from datetime import timedelta
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from mostrador.domain.base import Duration, Model, Name
from mostrador.domain.declared.targets import Http, Mcp, Sheet, Sql
from mostrador.domain.phrase import Phrase

Kind = Literal["order_id", "integer", "number", "choice", "date", "words", "note"]
MOST = 10**15


class Argument(Model):
    type: Kind = "choice"
    """`words` are the customer's own, quoted. A `note` is the model's, for staff only."""
    choices: list[str] = []
    about: str = ""
    optional: bool = False
    min: float = Field(default=0, ge=-MOST)
    max: float = Field(default=MOST, le=MOST)

    @model_validator(mode="after")
    def _fits_its_type(self) -> Self:
        if (self.type == "choice") != bool(self.choices):
            raise ValueError("give either a `type` or a list of `choices`")
        if self.model_fields_set & {"min", "max"} and self.type not in ("integer", "number"):
            raise ValueError("only an integer or a number has `min` and `max`")
        if self.min > self.max:
            raise ValueError("`min` is above `max`")
        return self

    @property
    def required(self) -> bool:
        return not self.optional and self.type != "note"


def _spelled_out(argument: object) -> object:
    if isinstance(argument, list):
        return {"choices": argument}
    return {"type": argument} if isinstance(argument, str) else argument


def _named_alike(facts: Any) -> object:
    return {str(name): name for name in facts} if isinstance(facts, list) else facts


ShortArgument = Annotated[
    Argument, BeforeValidator(_spelled_out, json_schema_input_type=Kind | list[str] | Argument)
]
FactPaths = Annotated[
    dict[Name, str],
    BeforeValidator(_named_alike, json_schema_input_type=list[str] | dict[str, str]),
]


class DeclaredTool(Model):
    description: str = ""
    """When to use it. Without one it is a follow-up, which runs only through `then`."""
    arguments: dict[Name, ShortArgument] = {}
    sql: Sql | None = None
    http: Http | None = None
    sheet: Sheet | None = None
    mcp: Mcp | None = None
    read_only: bool = False
    """Says that a POST or an MCP tool changes nothing."""

    facts: FactPaths = {}
    """The fields of the answer that are kept: a list, or `name: path.in.the.answer`."""
    facts_at: str = ""
    """The path to the record, or to the list of records, inside the answer."""
    max_rows: int = Field(default=10, ge=1, le=50)
    belongs_to: str = ""
    """The path to a phone in each record. A record with another phone counts as missing."""
    public: bool = False
    """Nothing here is about one customer, so anybody may use it."""
    recall: list[Name] = []
    """The facts that a model may see."""

    first: Name | None = None
    confirm: Literal["always", "in_doubt", "never"] = "always"
    approval: bool = False
    repeat_after: Duration | None = None
    """After this long, a customer may ask for the very same write again. By default, never."""
    timeout: Annotated[Duration, Field(le=timedelta(minutes=1))] | None = None
    attempts: int = Field(default=2, ge=1, le=5)
    """Of a read, before the customer hears that it cannot be looked up now."""
    wording: dict[str, Phrase] = {}

    @model_validator(mode="after")
    def _goes_to_one_place(self) -> Self:
        if sum(target is not None for target in (self.sql, self.http, self.sheet, self.mcp)) != 1:
            raise ValueError("give exactly one of `sql`, `http`, `sheet` and `mcp`")
        return self

    @property
    def target(self) -> Sql | Http | Sheet | Mcp:
        return next(target for target in (self.sql, self.http, self.sheet, self.mcp) if target)

    @property
    def effect(self) -> Literal["read", "write", "delivery"]:
        if self.sql or (self.read_only and not self.sheet):
            return "read"
        if self.http and self.http.method == "GET":
            return "read"
        return "write" if self.description else "delivery"

    @property
    def seconds(self) -> float:
        """For one attempt. A write waits longer, because giving up leaves it in doubt."""
        if self.timeout:
            return self.timeout.total_seconds()
        if self.effect != "read":
            return 15
        return 10 if self.mcp else 4

    def arguments_of(self, *kinds: Kind) -> set[str]:
        return {name for name, argument in self.arguments.items() if argument.type in kinds}
