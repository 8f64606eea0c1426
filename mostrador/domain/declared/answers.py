"""From an outside system's answer to the few facts that the owner named."""

import logging
import math
from datetime import datetime
from typing import Any

from mostrador.domain.base import Facts
from mostrador.domain.business import Business
from mostrador.domain.declared.tool import DeclaredTool
from mostrador.domain.errors import BadInput
from mostrador.domain.phones import normalised
from mostrador.domain.text import storable

log = logging.getLogger(__name__)

MAX_FACT_LENGTH = 500
_ABSENT = object()


def records_in(
    answer: object, tool: DeclaredTool, business: Business, phone: str | None = None
) -> list[Facts]:
    """Empty alike where there is nothing and where it is someone else's."""
    found = _at(answer, tool.facts_at) if answer is not None else None
    if found is _ABSENT:
        raise BadInput(f"The answer has no {tool.facts_at}. Mend `facts_at`.")
    records = found if isinstance(found, list) else [found] * (found not in (None, {}))
    if tool.belongs_to:
        if records and all(_at(record, tool.belongs_to) is _ABSENT for record in records):
            log.warning("An answer has no %s, so it counts as nobody's", tool.belongs_to)
        records = [
            record
            for record in records
            if phone and normalised(str(_at(record, tool.belongs_to)), business.region) == phone
        ]
    kept = [_facts(record, tool, business) for record in records[: tool.max_rows]]
    if tool.facts and not all(kept):
        raise BadInput(f"The answer has none of {', '.join(tool.facts.values())}. Mend `facts`.")
    return kept


def _facts(record: object, tool: DeclaredTool, business: Business) -> Facts:
    values = {name: _at(record, path) for name, path in tool.facts.items()}
    return {name: _plain(value, business) for name, value in values.items() if value is not _ABSENT}


def _at(node: Any, path: str) -> Any:
    for step in filter(None, path.split(".")):
        if isinstance(node, list) and step.isdecimal() and int(step) < len(node):
            node = node[int(step)]
        elif isinstance(node, dict) and step in node:
            node = node[step]
        else:
            return _ABSENT
    return node


def _plain(value: object, business: Business) -> object:
    """A single value. A whole object would bring along fields that nobody named."""
    match value:
        case None | bool() | int():
            return value
        case float():
            return value if math.isfinite(value) else None
        case dict() | list():
            return None
        case datetime():
            local = value.astimezone(business.time_zone) if value.tzinfo else value
            return local.replace(tzinfo=business.time_zone).isoformat()
    return storable(str(value)[:MAX_FACT_LENGTH])
