"""Trying the decider alone."""

import json
import sys

from mostrador.deciders.team import Team
from mostrador.domain.business_file import load_business
from mostrador.domain.catalog import offered_by
from mostrador.domain.chats import MAX_MESSAGE_LENGTH
from mostrador.domain.decisions import Exchange, Situation
from mostrador.domain.routing import Standing
from mostrador.domain.text import language_of, storable
from mostrador.settings import Settings


async def decide(*, business: str | None = None) -> None:
    """Print the calls that each line of input would lead to as a first message.

    It needs no stack and changes nothing. `confirm` says that the decider is unsure.

    Example: `echo "cancela el 4524" | mostrador decide`

    Args:
        business: A shipped name or a folder.
    """
    settings = Settings.own()
    loaded, team = load_business(business or settings.business), Team.of(settings)
    for line in sys.stdin.buffer:
        text = storable(line.decode("utf-8-sig", errors="replace")).strip()
        if not 0 < len(text) <= MAX_MESSAGE_LENGTH:
            why = f"A message has 1 to {MAX_MESSAGE_LENGTH:,} characters."
            print(json.dumps({"calls": [], "confirm": False, "error": why}), flush=True)
            continue
        language = language_of(text, loaded.language)
        situation = Situation(loaded, offered_by(loaded), language, Exchange(text))
        decision, _ = await team.decide(situation, Standing())
        calls = [call.model_dump() for call in decision.calls]
        print(json.dumps({"calls": calls, "confirm": decision.unsure}), flush=True)
