"""A short run of `make chaos`."""

from tests.chaos.__main__ import report
from tests.chaos.storm import KILL_DECK, storm
from tests.shop import own_servers


async def test_no_promise_is_broken_while_every_kind_of_process_is_killed(tmp_path):
    async with own_servers(tmp_path / "home") as servers:
        outcome = await storm(servers, tmp_path, seed=1, messages=100, kills=len(KILL_DECK))

    assert outcome.is_clean, report(outcome)
    assert outcome.kills.keys() == set(KILL_DECK)
    assert min(outcome.findings.checked[what] for what in ("rows", "mails", "claims")) >= 20
