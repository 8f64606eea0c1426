"""The tools. Each takes its job and its contract's arguments, and returns a result.

A write runs inside the transaction that stores its receipt, so it needs no key of its own.
"""

from collections.abc import Awaitable, Callable

from activities.desk import Job
from activities.tools import orders, replacement, talk
from activities.tools.restaurant import complaining, following, ordering, questions
from mostrador.domain.calls import Result

Tool = Callable[..., Awaitable[Result]]

_MODULES = (orders, replacement, talk, questions, ordering, following, complaining)


def _either(for_a_shop: Tool, for_a_restaurant: Tool) -> Tool:
    def tool(job: Job, **arguments: object) -> Awaitable[Result]:
        return (for_a_restaurant if job.business.restaurant else for_a_shop)(job, **arguments)

    return tool


TOOLS: dict[str, Tool] = {tool.__name__: tool for module in _MODULES for tool in module.TOOLS}
TOOLS |= {t.__name__: _either(TOOLS[t.__name__], t) for t in following.IN_PLACE_OF_A_SHOPS}
