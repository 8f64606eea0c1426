"""Refusing an oversized request before it is in memory."""

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

HEAD_BYTES = 100_000
USUAL_BYTES = 100_000
LARGER = {"/whatsapp": 4_000_000, "/codec": 4_000_000, "/console/orders/import": 50_000_000}
"""For these paths and those below them."""


class BodyLimit:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        path, received = f"{scope['path']}/", 0
        limit = next((LARGER[p] for p in LARGER if path.startswith(f"{p}/")), USUAL_BYTES)

        async def counted() -> Message:
            nonlocal received
            if int(Headers(scope=scope).get("content-length", 0)) <= limit:
                message = await receive()
                received += len(message.get("body", b""))
                if received <= limit:
                    return message
            raise HTTPException(413, f"The request is larger than {limit:,} bytes.")

        return await self._app(scope, counted, send)


class HeadLimit(HttpToolsProtocol):
    """Uvicorn's fast parser would keep an address and headers of any size."""

    _head_bytes: int | None = 0
    """None while a body is being read."""

    def data_received(self, data: bytes) -> None:
        if self._head_bytes is not None:
            self._head_bytes += len(data)
        super().data_received(data)
        if (self._head_bytes or 0) > HEAD_BYTES and not self.transport.is_closing():
            self.send_400_response(f"The headers are larger than {HEAD_BYTES:,} bytes.")

    def on_headers_complete(self) -> None:
        self._head_bytes = None
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._head_bytes = 0
        super().on_message_complete()
