"""Refusing an oversized request before it is in memory."""

from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

USUAL_BYTES = 100_000
LARGER = {"/whatsapp": 4_000_000, "/console/orders/import": 50_000_000}


class BodyLimit:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        limit, received = LARGER.get(scope.get("path", ""), USUAL_BYTES), 0

        async def counted() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise HTTPException(413, f"The request is larger than {limit:,} bytes.")
            return message

        await self._app(scope, counted, send)
