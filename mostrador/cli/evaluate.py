"""`mostrador eval`."""

import sys
from pathlib import Path
from textwrap import indent
from typing import Annotated, Literal

from cyclopts import Parameter, validators

from mostrador.cli.rehearsal import rehearsal
from mostrador.cli.session import AsJson, print_json
from mostrador.domain.business_file import load_business
from mostrador.domain.errors import BadInput
from mostrador.scenarios.format import load_scenarios
from mostrador.scenarios.scores import Scored, figures, score
from mostrador.settings import Settings

SUMMARY = """
{scenarios} scenarios, k = {k}: pass^1 {pass^1:.0%}, pass^k {pass^k:.0%}
{unasked_writes} unasked writes in {messages} messages
{model_calls} model calls, {model_failures} taken over by the built-in decider, {tokens:,} tokens
{median_reply_ms} ms for the median reply, {seconds} s in all"""


async def evaluate(
    *paths: Path,
    business: str | None = None,
    decider: Literal["built-in", "model"] | None = None,
    k: Annotated[
        int, Parameter(name=["--k", "-k"], validator=validators.Number(gte=1, lte=50))
    ] = 1,
    at_least: Annotated[float, Parameter(validator=validators.Number(gte=0, lte=1))] = 1,
    as_json: AsJson = False,
) -> None:
    """Play scenarios on a throwaway stack and grade their receipts, rows and mails.

    Exits with 1 on an unasked write, or if pass^k falls short.

    Example: `mostrador eval --business my-shop --decider model -k 3`

    Args:
        paths: Scenario files or folders. The business's `scenarios` folder, if none.
        business: A shipped name or a folder.
        decider: The model if one is set, else the built-in one.
        k: Trials of each scenario.
        at_least: The share of scenarios that must pass every trial.
    """
    settings = _with_decider(Settings.own(), decider)
    settings = settings.changed(business=business or settings.business)
    loaded = load_business(settings.business)
    scenarios = load_scenarios(loaded, list(paths) or [loaded.folder / "scenarios"])
    async with rehearsal(settings) as (_, stage):
        results = await score(stage, scenarios, k, (lambda _: None) if as_json else _print_result)
    summary = figures(results, k)
    if as_json:
        name = settings.model if settings.uses_model else "built-in"
        print_json({"decider": name, **summary, "results": [r.as_json() for r in results]})
    else:
        print(SUMMARY.format_map(summary))
    if summary["unasked_writes"] or summary["pass^k"] < at_least:
        sys.exit(1)


def _with_decider(settings: Settings, decider: str | None) -> Settings:
    if decider == "model" and not settings.uses_model:
        raise BadInput("No model is set. Set OPENAI_API_KEY or OPENAI_BASE_URL.")
    if decider == "built-in":
        return settings.changed(openai_api_key="", openai_base_url="")
    return settings


def _print_result(result: Scored) -> None:
    mark = "FAIL" if result.faults else "pass"
    print(f"{mark} {result.passes}/{len(result.trials)}  {result.scenario.name}", flush=True)
    if result.faults:
        print(indent("\n".join([*result.transcript, *result.faults]), " " * 10))
