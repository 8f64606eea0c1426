"""The MCP server: the business's tools for other agents, for the customer that a token names."""

import asyncio
from importlib import import_module

from fastapi import APIRouter, HTTPException, Request, Response

from mostrador.domain import tokens
from mostrador.domain.errors import BadInput
from mostrador.gateway.chat import Bearer
from mostrador.gateway.front_desk import Front
from mostrador.gateway.mcp_server.tools import Counter
from mostrador.gateway.passes import bearer_of

router = APIRouter(include_in_schema=False)


@router.post("/mcp")
async def serve(request: Request, front: Front, bearer: Bearer) -> Response:
    settings, business = front.client.settings, await front.client.business.get()
    origin = request.headers.get("origin")
    if origin and not f"{settings.base_url}/".startswith(f"{origin}/"):
        raise HTTPException(403, "Pages of other sites may not call this server.")
    try:
        sender = bearer_of(settings, business, tokens.MCP, bearer.credentials if bearer else "")
    except BadInput as error:
        why = f"{error} Send `Authorization: Bearer TOKEN`, from `mostrador token --for mcp`."
        raise HTTPException(401, why, {"WWW-Authenticate": "Bearer"}) from None
    # The `mcp` package takes a second and 70 MB to load, so it waits until it is needed.
    protocol = await asyncio.to_thread(import_module, f"{__name__}.protocol")
    exchange: Response = protocol.Exchange(Counter(front, business, sender))
    return exchange
