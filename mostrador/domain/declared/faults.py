"""Everything that can be wrong with `tools` and `then`, each named by its key."""

from collections.abc import Iterator
from dataclasses import dataclass

from mostrador.domain.business import Business
from mostrador.domain.calls import Result
from mostrador.domain.catalog import built_in_contracts, contracts_of
from mostrador.domain.contracts import Arguments
from mostrador.domain.declared.contracts import found_first
from mostrador.domain.declared.placeholders import PHONE_NAMES, names_in
from mostrador.domain.declared.tool import DeclaredTool
from mostrador.domain.names import missing
from mostrador.domain.orders_table import ORDERS_TABLE
from mostrador.domain.wording import default_wording
from mostrador.domain.wording_faults import (
    FOR_STAFF,
    OF_ANY_WRITE,
    OF_APPROVAL,
    OF_DELIVERY,
    TEAM_MAIL,
    always_said,
    facts_of,
    sentence_faults,
)

NOTIFY_TEAM = "notify_support_team"
TAKEN_TOOL_NAMES = {
    *("mail", "slack", "whatsapp", ORDERS_TABLE),  # connectors
    *("team", "approver", "owner"),  # recipients
    *("decide", "transfer", "reply", "deliver", "next_turn", "erase_due"),  # activities
    *("ask_approver", "record_verdict", "wake_overdue", "follow_order", "mail_report"),
}
TAKEN_VALUE_NAMES = {
    *(*Result.model_fields, *FOR_STAFF, *PHONE_NAMES),
    *("business", "say", "tool", "job", "done", "rows", "details", "earlier"),
    *("action", "approval_id", "delivery_id", "reference"),
}
SENTENCES = {
    "read": ("found", "not_found", "unavailable"),
    "write": (*OF_ANY_WRITE, *OF_APPROVAL, *OF_DELIVERY, "repeated"),
    "delivery": ("action", *OF_DELIVERY),
}
_READ_ONLY = {"belongs_to", "max_rows", "attempts"}
_WRITE_ONLY = {"confirm", "approval", "repeat_after"}
UNUSED_KEYS = {
    "read": _WRITE_ONLY,
    "write": _READ_ONLY,
    "delivery": {*_READ_ONLY, *_WRITE_ONLY, "arguments", "first", "public", "recall"},
}
NOT_FOR_SHEETS = {"facts", "facts_at", "read_only", "timeout"}
KINDS = {"read": "a read", "write": "a write", "delivery": "a tool without a `description`"}


def declared_faults(business: Business) -> Iterator[str]:
    if business.tools and (clashes := list(_clashes(business))):
        yield from clashes
        return
    if business.then:  # It loads the default wording, which a command may not need.
        yield from _then_faults(business)
    for name, tool in business.tools.items():
        yield from _Review(business, name, tool).faults()


def _clashes(business: Business) -> Iterator[str]:
    taken = {*TAKEN_TOOL_NAMES, *default_wording(), *(c.name for c in built_in_contracts(business))}
    for name, tool in business.tools.items():
        if name in taken:
            yield f"tools.{name}: Mostrador uses this name itself; choose another"
        for key, names in (("arguments", tool.arguments), ("facts", tool.facts)):
            for value in names:
                if value in TAKEN_VALUE_NAMES or hasattr(Arguments, value):
                    yield f"tools.{name}.{key}.{value}: Mostrador uses this name; choose another"


def _then_faults(business: Business) -> Iterator[str]:
    """Only a write owes and only a follow-up is owed, so no chain can loop."""
    writes = [name for name, c in contracts_of(business).items() if c.effect == "write"]
    occasions = [f"{name}.{outcome}" for name in writes for outcome in _outcomes(business, name)]
    yield from missing("then", business.then, occasions)
    follow_ups = {name for name, tool in business.tools.items() if tool.effect == "delivery"}
    for occasion, owed in business.then.items():
        # A built-in tool's mail is worded for the outcomes on which it is sent already.
        mail = {NOTIFY_TEAM} if occasion.partition(".")[0] in business.tools else set()
        for name in owed:
            if name in contracts_of(business) and name not in follow_ups | mail:
                yield f"then.{occasion}: {name} cannot follow; name a tool without a `description`"
            else:
                yield from missing(f"then.{occasion}", [name], follow_ups | mail)


def _outcomes(business: Business, name: str) -> list[str]:
    if tool := business.tools.get(name):
        asked = ["pending_approval", "denied", "expired"] if tool.approval else []
        return ["sent", "failed", "unknown", *asked]
    asked = ["pending_approval", "denied", "expired"] * contracts_of(business)[name].approval
    worded = default_wording().get(name, ())
    return [*asked, *(key for key in worded if key not in OF_ANY_WRITE and "mail" not in key)]


@dataclass(frozen=True)
class _Review:
    business: Business
    name: str
    tool: DeclaredTool

    def faults(self) -> Iterator[str]:
        tool = self.tool
        for key in sorted(tool.model_fields_set & UNUSED_KEYS[tool.effect]):
            yield f"{self._key(key)}: {KINDS[tool.effect]} does not take this"
        if tool.effect == "read" and not tool.description:
            yield f"{self._key('description')}: say when to use it (only a write can follow)"
        for key in sorted(tool.model_fields_set & NOT_FOR_SHEETS) if tool.sheet else ():
            yield f"{self._key(key)}: a sheet does not take this"
        yield from missing(self._key("recall"), tool.recall, {*tool.facts, "rows"})
        if tool.effect == "delivery":
            yield from self._follow_up_faults()
        else:
            yield from self._first_faults()
            yield from self._value_faults()
            yield from self._reach_faults()
        yield from self._wording_faults()

    def _key(self, key: str = "") -> str:
        """By default, that of the tool's target."""
        return f"tools.{self.name}.{key or type(self.tool.target).__name__.lower()}"

    @property
    def _found_first(self) -> set[str]:
        return found_first(self.business, self.tool)

    @property
    def _values(self) -> set[str]:
        return {*self.tool.arguments, *self._found_first}

    def _first_faults(self) -> Iterator[str]:
        if (name := self.tool.first) is None:
            return
        contracts, key = contracts_of(self.business), self._key("first")
        if (first := contracts.get(name)) is None:
            yield from missing(key, [name], [n for n, c in contracts.items() if c.effect == "read"])
        elif first.effect != "read":
            yield f"{key}: {name} is no read"
        elif first.first:
            yield f"{key}: {name} has a `first` of its own, and they cannot form a chain or a cycle"
        else:
            for argument, field in first.arguments.model_fields.items():
                if not self._passes_on(argument, field.is_required()):
                    yield f"{key}: {name} takes `{argument}`, so declare that argument alike here"

    def _passes_on(self, name: str, required: bool) -> bool:
        """Whether what this tool accepts is also what its `first` accepts."""
        if (own := self.tool.arguments.get(name)) is None:
            return not required
        if first := self.business.tools.get(self.tool.first or ""):
            theirs = first.arguments[name]
            return own.model_dump(exclude={"about"}) == theirs.model_dump(exclude={"about"})
        return own.required and own.type == ("order_id" if name == "order_id" else "words")

    def _value_faults(self) -> Iterator[str]:
        tool = self.tool
        known = {*self._values, *PHONE_NAMES}
        if tool.effect == "write":
            known |= {"customer_message", "decided_by"}
        yield from missing(self._key(), sorted(tool.target.uses), known)
        for name in sorted(self._in_path & tool.arguments.keys()):
            if not tool.arguments[name].required:
                yield f"{self._key()}.url: `{name}` is optional or a note, so it cannot stand here"
        if tool.effect == "read":
            for name in sorted(tool.arguments_of("note")):
                yield f"{self._key('arguments')}.{name}: a read takes `words`, not a `note`"

    @property
    def _in_path(self) -> set[str]:
        return names_in(self.tool.http.url) if self.tool.http else set()

    def _reach_faults(self) -> Iterator[str]:
        """Whether a model could point the tool at what is another customer's."""
        tool = self.tool
        if tool.public or tool.belongs_to:
            return
        own, chosen = {*PHONE_NAMES}, tool.arguments_of("order_id", "integer", "number", "words")
        first = contracts_of(self.business).get(tool.first or "")
        declared = self.business.tools.get(tool.first or "")
        if first and self._found_first and not (declared and declared.public):
            checked = declared.target.uses if declared else first.arguments.model_fields
            own |= self._found_first | {n for n in checked if n in chosen}
        mend = "`belongs_to`" if tool.effect == "read" else "a `first` read that finds it"
        unchecked = (chosen - own) & tool.target.uses
        if tool.effect == "write" and not tool.sheet:
            unchecked &= tool.arguments_of("order_id") | self._in_path
        else:
            unchecked &= self._in_path
        if own.isdisjoint(tool.target.uses):
            yield (
                f"{self._key()}: it could reach any customer's data. Use customer_phone in it, "
                f"or add {mend}, or mark it `public: true`"
            )
        elif unchecked and own.isdisjoint(self._in_path):
            yield (
                f"{self._key()}: nothing shows that `{min(unchecked)}` is this customer's. "
                f"Add {mend}, or mark it `public: true`"
            )

    def _follow_up_faults(self) -> Iterator[str]:
        occasions = [key for key, owed in self.business.then.items() if self.name in owed]
        if not occasions:
            yield f"tools.{self.name}: nothing runs it; add a `description` or a `then`"
        for occasion in occasions:
            source, _, outcome = occasion.partition(".")
            if source in contracts_of(self.business):
                known = {*self._facts_after(source, outcome), *FOR_STAFF, *PHONE_NAMES}
                key = f"{self._key()}, after {occasion}"
                yield from missing(key, sorted(self.tool.target.uses), known)

    def _facts_after(self, source: str, outcome: str) -> set[str]:
        if tool := self.business.tools.get(source):
            answered = tool.facts if outcome == "sent" else ()
            return {*_Review(self.business, source, tool)._values, *answered}
        return facts_of(source, outcome)

    def _wording_faults(self) -> Iterator[str]:
        tool, key = self.tool, self._key("wording")
        yield from missing(key, tool.wording, SENTENCES[tool.effect])
        needed = {"read": ["found"], "write": ["action", "sent"], "delivery": ["action"]}
        if tool.wording or tool.effect != "delivery":
            for sentence in needed[tool.effect]:
                if sentence not in tool.wording:
                    yield f"{key}: add the sentence `{sentence}`"
        faults = [
            fault
            for one in tool.wording
            for fault in sentence_faults(
                self.business, f"{key}.{one}", self.name, one, self._speakable(one)
            )
        ]
        yield from faults or self._unsaid_faults()

    def _speakable(self, sentence: str) -> set[str]:
        tool = self.tool
        if sentence in TEAM_MAIL:
            return {*self._values, *tool.facts, *FOR_STAFF}
        known = self._values - tool.arguments_of("note")
        if sentence == "not_found":
            return known & tool.arguments.keys()
        answered = {"found": {*tool.facts, "rows"}, "sent": set(tool.facts)}
        return set() if sentence == "unavailable" else known | answered.get(sentence, set())

    def _unsaid_faults(self) -> Iterator[str]:
        """Nobody may be asked to agree to a value that they are not shown."""
        tool = self.tool
        if tool.effect != "write" or "action" not in tool.wording:
            return
        asks = ["confirm" if "confirm" in tool.wording else "action"] * (tool.confirm != "never")
        sent = tool.target.uses & tool.arguments.keys() - tool.arguments_of("note")
        for sentence in dict.fromkeys([*asks, *["action"] * tool.approval]):
            for name in sorted(sent - always_said(self.business, f"{self.name}.{sentence}")):
                yield (
                    f"{self._key('wording')}.{sentence}: name {{{{ {name} }}}} in it, "
                    "so that whoever agrees sees what is sent"
                )
