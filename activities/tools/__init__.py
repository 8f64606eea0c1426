"""The tools. Each takes its job and its contract's arguments, and returns a result.

A write runs inside the transaction that stores its receipt, so it needs no key of its own.
"""

from collections.abc import Awaitable, Callable

from activities.tools import orders, replacement, talk
from mostrador.domain.calls import Result

Tool = Callable[..., Awaitable[Result]]

TOOLS: dict[str, Tool] = {
    tool.__name__: tool for module in (orders, replacement, talk) for tool in module.TOOLS
}
