"""The gateway's routes, and how its errors look."""

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from mostrador.client import Client
from mostrador.domain.errors import BadInput, MostradorError, TooMany
from mostrador.gateway import chat, console, health, mcp_server, verdicts, web_chat, whatsapp
from mostrador.gateway.front_desk import FrontDesk
from mostrador.gateway.limits import BodyLimit
from mostrador.store.database import OUTAGES


def create_app(client: Client) -> FastAPI:
    # The interactive docs would load scripts from another site.
    app = FastAPI(title="Mostrador", docs_url=None, redoc_url=None)
    app.state.front_desk = FrontDesk(client)
    for part in (chat, health, web_chat, whatsapp, mcp_server, verdicts, console):
        app.include_router(part.router)
    app.add_middleware(BodyLimit)
    for kind in (MostradorError, HTTPException, RequestValidationError, *OUTAGES):
        app.add_exception_handler(kind, _explain)
    return app


async def _explain(_: Request, error: Exception) -> JSONResponse:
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
