"""Running scenarios several times over, and the figures that come of it."""

from collections.abc import Callable
from dataclasses import dataclass
from statistics import mean, median

from mostrador.domain.base import Facts
from mostrador.scenarios.format import Scenario
from mostrador.scenarios.stage import Played, Stage


@dataclass(frozen=True)
class Scored:
    scenario: Scenario
    trials: list[list[Played]]

    @property
    def passes(self) -> int:
        return sum(map(_passed, self.trials))

    @property
    def transcript(self) -> list[str]:
        """Of a trial that failed, if any did."""
        return [line for played in min(self.trials, key=_passed) for line in played.transcript]

    def as_json(self) -> Facts:
        found = {"passes": self.passes, "faults": self.faults, "transcript": self.transcript}
        return {"name": self.scenario.name, **found}

    @property
    def faults(self) -> list[str]:
        found = (
            f"turn {number}: {fault}"
            for trial in self.trials
            for number, played in enumerate(trial, start=1)
            for fault in played.problems
        )
        return list(dict.fromkeys(found))


def _passed(trial: list[Played]) -> bool:
    return all(played.passed for played in trial)


async def score(
    stage: Stage, scenarios: list[Scenario], k: int, report: Callable[[Scored], object]
) -> list[Scored]:
    results = []
    for scenario in scenarios:
        trials = []
        for _ in range(k):
            await stage.clear()
            trials.append([played async for played in stage.play(scenario)])
        results.append(Scored(scenario, trials))
        report(results[-1])
    return results


def figures(results: list[Scored], k: int) -> Facts:
    """pass^1 is the share of trials that pass; pass^k, of scenarios that pass all k trials."""
    trials = [trial for result in results for trial in result.trials]
    moves = [played for trial in trials for played in trial]
    messages = [played for played in moves if played.move.say is not None]
    receipts = [r for played in messages for reply in played.replies for r in reply.receipts]
    return {
        "scenarios": len(results),
        "k": k,
        "pass^1": round(mean(result.passes / k for result in results), 3),
        "pass^k": round(mean(result.passes == k for result in results), 3),
        "unasked_writes": sum(len(played.unasked_writes) for played in moves),
        "messages": len(messages),
        "model_calls": sum(trial[-1].model_calls for trial in trials),
        "model_failures": len(
            {r.call.message_id for r in receipts if "(model:" in r.call.decided_by}
        ),
        "tokens": sum(trial[-1].tokens for trial in trials),
        "median_reply_ms": round(1000 * median([played.seconds for played in messages] or [0])),
        "seconds": round(sum(played.seconds for played in moves), 1),
    }
