"""Staff logins, their sessions, and the count of attempts to get in."""

from datetime import timedelta

from mostrador.store.database import Database


async def add(db: Database, name: str, login: str, password_hash: str) -> bool:
    query = """INSERT INTO staff (name, login, password_hash) VALUES ($1, $2, $3)
        ON CONFLICT (login) DO NOTHING RETURNING true"""
    return bool(await db.fetchval(query, name, login, password_hash))


async def names(db: Database) -> list[str]:
    return [row["name"] for row in await db.fetch("SELECT name FROM staff ORDER BY login")]


async def remove(db: Database, login: str) -> bool:
    return bool(await db.fetchval("DELETE FROM staff WHERE login = $1 RETURNING true", login))


async def password_hash(db: Database, login: str) -> str | None:
    found: str | None = await db.fetchval("SELECT password_hash FROM staff WHERE login = $1", login)
    return found


async def set_password(db: Database, login: str, password_hash: str) -> bool:
    """Ends the login's sessions too."""
    query = """
        WITH changed AS (UPDATE staff SET password_hash = $2 WHERE login = $1 RETURNING id),
        ended AS (DELETE FROM staff_sessions WHERE staff_id IN (SELECT id FROM changed))
        SELECT true FROM changed
    """
    return bool(await db.fetchval(query, login, password_hash))


async def open_session(db: Database, password_hash: str, token_hash: str, lasts: timedelta) -> None:
    """By the salted hash that was checked, so a password changed meanwhile opens nothing."""
    await db.execute(
        """
        WITH old AS (DELETE FROM staff_sessions WHERE expires_at < now())
        INSERT INTO staff_sessions SELECT $2, id, now() + $3 FROM staff WHERE password_hash = $1
        """,
        *(password_hash, token_hash, lasts),
    )


async def name_in_session(db: Database, token_hash: str) -> str | None:
    name: str | None = await db.fetchval(
        """
        SELECT name FROM staff_sessions JOIN staff ON id = staff_id
        WHERE token_hash = $1 AND expires_at > now()
        """,
        token_hash,
    )
    return name


async def close_session(db: Database, token_hash: str) -> None:
    await db.execute("DELETE FROM staff_sessions WHERE token_hash = $1", token_hash)


async def count_attempt(db: Database, source: str, window: timedelta) -> int:
    """How many this source has made in its window, with this one."""
    await db.execute("DELETE FROM login_attempts WHERE since < now() - $1::interval", window)
    query = """INSERT INTO login_attempts AS a (source) VALUES ($1)
        ON CONFLICT (source) DO UPDATE SET attempts = a.attempts + 1 RETURNING attempts"""
    return int(await db.fetchval(query, source))


async def forgive_attempt(db: Database, sources: list[str]) -> None:
    query = "UPDATE login_attempts SET attempts = attempts - 1 WHERE source = ANY($1)"
    await db.execute(query, sources)
