"""Named logins: their passwords, their sessions, and the brake on guessing."""

import asyncio
import secrets
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from mostrador.domain.base import digest
from mostrador.domain.errors import BadInput, TooMany
from mostrador.domain.text import fold, storable
from mostrador.store import logins
from mostrador.store.database import Database

NAME_LENGTH = 60
PASSWORD_LENGTHS = range(10, 201)
SESSION_LASTS = timedelta(days=14)
ATTEMPT_WINDOW = timedelta(minutes=15)
# Someone who guesses is stopped long before they could lock a name out for everybody.
ATTEMPTS_AT_NAME_FROM_ADDRESS, ATTEMPTS_FROM_ADDRESS, ATTEMPTS_AT_NAME = 5, 30, 100

_HASHER = PasswordHasher()
# One at a time: each hash takes 64 MB.
_HASHING = ThreadPoolExecutor(1, "passwords")


async def add(db: Database, name: str, password: str) -> None:
    name = " ".join(storable(name).split())
    if not 0 < len(name) <= NAME_LENGTH or not name.isprintable():
        raise BadInput(f"A name has 1 to {NAME_LENGTH} printable characters.")
    if not await logins.add(db, name, _login(name), await _hashed(password)):
        raise BadInput(f"{name} already has a login. `mostrador staff password` changes it.")


async def change_password(db: Database, name: str, password: str) -> None:
    if not await logins.set_password(db, _login(name), await _hashed(password)):
        raise _unknown(name)


async def remove(db: Database, name: str) -> None:
    if not await logins.remove(db, _login(name)):
        raise _unknown(name)


async def sign_in(db: Database, name: str, password: str, address: str) -> str | None:
    """A new session's token, or None. Attempts are counted first, so a burst gains nothing."""
    login = _login(name)
    limits = {
        digest(None, address): ATTEMPTS_FROM_ADDRESS,
        digest(login, address): ATTEMPTS_AT_NAME_FROM_ADDRESS,
        digest(login, None): ATTEMPTS_AT_NAME,
    }
    for source, most in limits.items():
        if await logins.count_attempt(db, source, ATTEMPT_WINDOW) > most:
            raise TooMany("Too many attempts. Try again in 15 minutes.")
    stored = await logins.password_hash(db, login)
    matches = await asyncio.wrap_future(_HASHING.submit(_matches, stored, storable(password)))
    if not (stored and matches):
        return None
    token = secrets.token_urlsafe(32)
    await logins.forgive_attempt(db, list(limits))
    await logins.open_session(db, stored, digest(token), SESSION_LASTS)
    return token


async def signed_in_as(db: Database, token: str) -> str | None:
    return await logins.name_in_session(db, digest(token))


async def sign_out(db: Database, token: str) -> None:
    await logins.close_session(db, digest(token))


def _login(name: str) -> str:
    return " ".join(fold(storable(name)).split())


def _unknown(name: str) -> BadInput:
    return BadInput(f"There is no login {name!r}. See `mostrador staff list`.")


async def _hashed(password: str) -> str:
    if len(password) not in PASSWORD_LENGTHS:
        raise BadInput(
            f"A password has {PASSWORD_LENGTHS[0]} to {PASSWORD_LENGTHS[-1]} characters."
        )
    return await asyncio.wrap_future(_HASHING.submit(_HASHER.hash, storable(password)))


def _matches(stored: str | None, password: str) -> bool:
    if stored is None:
        # As slow as a real check, so that the time does not tell which names exist.
        _HASHER.hash(password)
        return False
    try:
        return _HASHER.verify(stored, password)
    except VerificationError:
        return False
