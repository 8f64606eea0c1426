"""Console logins, and the switch that pauses the agent."""

import sys
from getpass import getpass
from typing import Annotated

from cyclopts import App, Parameter

from mostrador.cli.session import AsJson, print_json, running_stack
from mostrador.domain.errors import BadInput
from mostrador.domain.text import storable
from mostrador.staff import logins, takeover
from mostrador.store.logins import names

app = App(name="staff", help="Manage console logins; pause and resume the agent.")

FromStdin = Annotated[bool, Parameter(negative=(), help="Read the password from standard input.")]


@app.command
async def add(name: str, /, *, password_stdin: FromStdin = False) -> None:
    """Create a login. Its name is recorded beside whatever the person decides.

    Example: `mostrador staff add Ana`
    """
    async with running_stack() as client:
        await logins.add(client.pool, name, _password(password_stdin))
        print(f"{name} can sign in at {client.settings.base_url}/console")


@app.command(name="list")
async def list_logins(*, as_json: AsJson = False) -> None:
    """Show who has a login."""
    async with running_stack() as client:
        found = await names(client.pool)
    if as_json:
        return print_json(found)
    return print("\n".join(found) or "There are no logins. `mostrador staff add NAME` creates one.")


@app.command
async def remove(name: str, /) -> None:
    """Delete a login and sign it out everywhere."""
    async with running_stack() as client:
        await logins.remove(client.pool, name)
    print(f"{name} can no longer sign in.")


@app.command
async def password(name: str, /, *, password_stdin: FromStdin = False) -> None:
    """Change a password and sign that login out everywhere."""
    async with running_stack() as client:
        await logins.change_password(client.pool, name, _password(password_stdin))
    print(f"{name} has a new password.")


@app.command
async def pause(*, by: str = "mostrador staff") -> None:
    """Silence the agent in every chat. New messages wait in the console's inbox.

    Example: `mostrador staff pause --by Ana`
    """
    async with running_stack() as client:
        await takeover.pause(client, storable(by).strip() or "mostrador staff")
    print("The agent is paused. `mostrador staff resume` has it answer what waits.")


@app.command
async def resume() -> None:
    """End the pause. The agent answers what waited."""
    async with running_stack() as client:
        await takeover.resume(client)
    print("The agent is answering.")


def _password(from_stdin: bool) -> str:
    if from_stdin:
        return sys.stdin.readline().rstrip("\r\n")
    if not sys.stdin.isatty():
        raise BadInput("There is no terminal to ask for the password. Use --password-stdin.")
    if (typed := getpass("Password: ")) != getpass("Again: "):
        raise BadInput("The two passwords differ. Nothing was changed.")
    return typed
