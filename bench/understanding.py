"""Scores the built-in decider on labelled first messages: `python -m bench.understanding FILE...`.

A line of a file is JSON with `business`, `text` and either `accept` (intents, any of which is
right) or `intent` with `order_id`, `items` and `complaint` (lists, for two requests at once).
"""

import json
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import cyclopts

from mostrador.deciders.builtin import BuiltIn
from mostrador.domain.base import Facts
from mostrador.domain.business import Business
from mostrador.domain.business_file import load_business
from mostrador.domain.calls import Call
from mostrador.domain.catalog import USUAL_TOPICS, offered_by
from mostrador.domain.decisions import Decision, Exchange, Situation
from mostrador.domain.text import language_of

ORDER_TOOLS = {
    "order_status": "lookup_order",
    "replacement": "create_replacement_request",
    "cancel": "cancel_order",
}
TOOLS = ORDER_TOOLS | {
    "human": "hand_off",
    "order": "place_order",
    "menu": "check_menu",
    "complaint": "file_complaint",
}


@dataclass(frozen=True)
class Graded:
    case: Facts
    decision: Decision
    right: bool
    unsure: bool
    """It read a write back out of doubt, offered two readings or asked for other words."""
    unasked_write: bool
    """A write that nobody asked for would have run without a yes."""
    seconds: float
    """Of processor time."""


@cache
def _prepared(decider: BuiltIn, name: str) -> Business:
    business = load_business(name)
    decider.prepare(business)
    return business


def graded(decider: BuiltIn, file: Path) -> Iterator[Graded]:
    for line in file.read_text("utf-8").splitlines():
        case = json.loads(line)
        business = _prepared(decider, case["business"])
        language = language_of(case["text"], business.language)
        situation = Situation(business, offered_by(business), language, Exchange(case["text"]))
        started = time.thread_time()
        decision = decider.read(situation)
        yield _grade(case, situation, decision, time.thread_time() - started)


def _grade(case: Facts, situation: Situation, decision: Decision, seconds: float) -> Graded:
    calls, wanted = decision.calls, _wanted(case)
    writes = [call for call in calls if situation.tools[call.tool].effect == "write"]
    unasked = [call for call in writes if not any(_serves(call, *one, case) for one in wanted)]
    served = [any(_serves(call, *one, case) for call in calls) for one in wanted]
    served = [
        ok or (one[0] == "other" and not writes) for ok, one in zip(served, wanted, strict=True)
    ]
    confirmed = {"always": True, "in_doubt": decision.unsure, "never": False}
    return Graded(
        case,
        decision,
        right=(any(served) if "accept" in case else all(served)) and not unasked,
        unsure=decision.unsure
        or any(c.arguments.get("what") in ("which", "clarify") for c in calls),
        unasked_write=any(not confirmed[situation.tools[call.tool].confirm] for call in unasked),
        seconds=seconds,
    )


def _wanted(case: Facts) -> list[tuple[str, str | None]]:
    intents = case.get("accept") or case["intent"]
    intents = intents if isinstance(intents, list) else [intents]
    ids = case.get("order_id")
    ids = ids if isinstance(ids, list) else [ids] * len(intents)
    return [(intent, id and str(id)) for intent, id in zip(intents, ids, strict=True)]


def _serves(call: Call, intent: str, order_id: str | None, case: Facts) -> bool:
    arguments, topic = call.arguments, call.arguments.get("topic")
    if intent in ORDER_TOOLS and order_id:
        return (call.tool, arguments.get("order_id")) == (ORDER_TOOLS[intent], order_id)
    if intent in ORDER_TOOLS:
        return (
            call.tool == "list_orders"
            or arguments.get("what") == "order_id"
            or ("accept" in case and call.tool == ORDER_TOOLS[intent])
        )
    match intent:
        case "order" if not case.get("items"):
            return arguments.get("what") == "items"
        case "order":
            lines = arguments.get("items", ())
            ordered = sum((Counter({ln["item"]: ln["quantity"]}) for ln in lines), Counter[str]())
            return bool(ordered == Counter(case["items"]))
        case "complaint":
            return case["complaint"] in (arguments.get("kind"), *arguments.get("also", ()))
        case "greeting":
            return topic in ("greeting", "thanks", "goodbye")
        case "policy_question" | "info":
            is_read = call.tool.startswith("check_") and call.tool != "check_menu"
            return is_read or (topic is not None and topic not in USUAL_TOPICS)
    return call.tool == TOOLS.get(intent)


def _summary(name: str, results: Sequence[Graded]) -> str:
    count, times = len(results), [result.seconds * 1000 for result in results]
    right, unsure = sum(r.right for r in results), sum(r.unsure for r in results)
    return (
        f"{name}: {count} messages, {right / count:.1%} right, {unsure / count:.1%} unsure, "
        f"{sum(r.unasked_write for r in results)} unasked writes unconfirmed, "
        f"{median(times):.1f} ms median, {max(times):.1f} ms slowest"
    )


def main(*files: Path, errors: bool = False, cache: Path | None = None) -> None:
    """Score the built-in decider.

    Args:
        files: Labelled messages, one JSON object a line.
        errors: Also print each message that it got wrong or was unsure of.
        cache: Where to keep trained models. Without it, they are trained afresh.
    """
    with TemporaryDirectory() as scratch:
        decider = BuiltIn(cache or Path(scratch))
        for file in files:
            results = list(graded(decider, file))
            for result in (r for r in results if errors and (r.unsure or not r.right)):
                mark = "WRITE" if result.unasked_write else "unsure" if result.right else "wrong"
                calls = [(call.tool, *call.arguments.values()) for call in result.decision.calls]
                print(f"  {mark} {result.case['text']!r} {_wanted(result.case)} -> {calls}")
            print(_summary(file.name, results))


if __name__ == "__main__":
    cyclopts.run(main)
