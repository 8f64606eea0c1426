"""Serves the gateway: `python -m mostrador.gateway`."""

from contextlib import AsyncExitStack
from functools import partial

import uvicorn

from mostrador import process
from mostrador.client import open_client
from mostrador.domain.business_file import load_business
from mostrador.domain.errors import BadInput
from mostrador.gateway.app import create_app
from mostrador.gateway.limits import HeadLimit
from mostrador.settings import SHORTEST_KEY, Settings, variable_of
from mostrador.store.database import prepare


async def main() -> None:
    settings = Settings.load()
    settings.require("database_url")
    for key in ("api_key", "secret_key"):
        if len(getattr(settings, key)) < SHORTEST_KEY:
            raise BadInput(
                f"Set {variable_of(key)} to at least {SHORTEST_KEY} random characters, "
                "such as the output of `openssl rand -hex 32`."
            )
    async with AsyncExitStack() as stack:
        client = await process.patiently(
            lambda: stack.enter_async_context(open_client(settings, connections=6))
        )
        await process.patiently(partial(prepare, client.pool, load_business(settings.business)))
        config = uvicorn.Config(
            create_app(client),
            settings.host,
            settings.port,
            http=HeadLimit,
            log_config=None,
            # Paths carry signed tokens.
            access_log=False,
            server_header=False,
            timeout_graceful_shutdown=5,
            timeout_keep_alive=75,
        )
        await uvicorn.Server(config).serve()


if __name__ == "__main__":
    process.run(main)
