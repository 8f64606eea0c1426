"""What the connectors of a business's own tools share."""

from abc import abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from mostrador.connectors.base import Connector, Outgoing, Refused, Sent
from mostrador.domain.base import Facts
from mostrador.domain.business import Business
from mostrador.domain.declared.answers import records_in
from mostrador.domain.declared.tool import DeclaredTool
from mostrador.domain.errors import BadInput

MAX_ANSWER_BYTES = 1_000_000


class Readable(Connector):
    """A system that can be asked as well as written to."""

    def __init__(self, business: Business, tool: DeclaredTool) -> None:
        self._business, self._tool = business, tool

    @abstractmethod
    async def read(self, values: Facts) -> object:
        """The answer, or None if there is no such thing. Raises Unavailable or BadInput."""

    def _sent(self, answer: object) -> Sent:
        with suppress(BadInput):
            return Sent(facts=next(iter(records_in(answer, self._tool, self._business)), {}))
        return Sent()


def values_of(outgoing: Outgoing, tool: DeclaredTool) -> Facts:
    if lacking := tool.target.uses - outgoing.content.keys():
        raise Refused(f"The tool now uses {min(lacking)}, which this request did not keep.")
    return outgoing.content


@contextmanager
def refusing_bad_input() -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise Refused(str(error)) from None
