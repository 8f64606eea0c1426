"""The gateway's routes, and how its errors look."""

import logging

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from mostrador.client import Client
from mostrador.domain.errors import BadInput, MostradorError, TooMany
from mostrador.gateway import (
    chat,
    codec,
    console,
    health,
    mcp_server,
    metrics,
    verdicts,
    web_chat,
    whatsapp,
)
from mostrador.gateway.front_desk import FrontDesk
from mostrador.gateway.limits import BodyLimit
from mostrador.store.database import OUTAGES

log = logging.getLogger(__name__)


def create_app(client: Client) -> FastAPI:
    # The interactive docs would load scripts from another site.
    app = FastAPI(title="Mostrador", docs_url=None, redoc_url=None)
    app.state.front_desk, app.state.meter = FrontDesk(client), metrics.Meter(client.pool)
    for part in (chat, health, metrics):
        app.include_router(part.router)
    if client.settings.payload_keys:
        app.include_router(codec.router, include_in_schema=False)
        app.add_middleware(codec.OpenToWebUi, client.settings.temporal_ui_url)
    # The console comes last: it answers every address under it.
    for part in (web_chat, whatsapp, mcp_server, verdicts, console):
        app.include_router(part.router, include_in_schema=False)
    app.add_middleware(BodyLimit)
    for kind in (MostradorError, HTTPException, RequestValidationError, *OUTAGES):
        app.add_exception_handler(kind, _refuse)
    return app


async def _refuse(request: Request, error: Exception) -> JSONResponse:
    response = _explain(error)
    # The route's pattern, since a path may carry a token. Nor the reason, which may quote.
    if response.status_code >= 400 and (route := request.scope.get("route")):
        status, kind = response.status_code, type(error).__name__
        level = logging.WARNING if status >= 500 else logging.INFO
        log.log(level, "%s %s got %s after %s", request.method, route.path, status, kind)
    return response


def _explain(error: Exception) -> JSONResponse:
    match error:
        case HTTPException():
            return JSONResponse({"error": error.detail}, error.status_code, error.headers)
        case RequestValidationError():
            faults = (f"{'.'.join(map(str, f['loc']))}: {f['msg']}" for f in error.errors())
            return JSONResponse({"error": "; ".join(faults).encode(errors="replace").decode()}, 400)
        case BadInput():
            return JSONResponse({"error": str(error)}, 400)
        case TooMany():
            return JSONResponse({"error": str(error)}, 429, {"Retry-After": "30"})
    why = str(error) if isinstance(error, MostradorError) else "The database is not answering."
    return JSONResponse({"error": why}, 503, {"Retry-After": "2"})
