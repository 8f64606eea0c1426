"""Who gets into the console, and who does not."""

import asyncio
import io
import re

import pytest
from fastapi.routing import iter_route_contexts

from mostrador.cli import staff as commands
from mostrador.domain.errors import BadInput, TooMany
from mostrador.gateway.app import create_app
from mostrador.staff import logins
from tests.console import PASSWORD, Console, console_of, text_of

PUBLIC = {"/console/login", "/console/language", "/console/static/1"}


@pytest.fixture
async def shop(shop_with):
    return await shop_with(worker=False)


def console_routes(shop):
    return [
        (method, re.sub(r"\{.*?\}", "1", route.path))
        for route in iter_route_contexts(create_app(shop.client).routes)
        if route.path.startswith("/console")
        for method in route.methods
    ]


async def is_signed_in(console):
    return (await console.get("/console")).url.path == "/console"


async def test_every_route_refuses_a_visitor_and_every_post_needs_its_own_token(shop, exits):
    routes = console_routes(shop)
    ana, luis = await console_of(shop, exits), await console_of(shop, exits, "Luis")
    visitor = await exits.enter_async_context(Console(shop))
    assert {("GET", "/console"), ("GET", "/console/attachments/1")} < set(routes)

    for method, path in routes:
        if path not in PUBLIC:
            answer = await (visitor.submit(path) if method == "POST" else visitor.get(path))
            assert (answer.history[0].status_code, answer.url.path) == (303, "/console/login"), path
        if method == "POST":
            for token in ({}, {"csrf": await luis.csrf()}, {"csrf": "ñ"}):
                answer = await ana.post(path, data=token, files={"file": b""})
                assert answer.status_code == 403, path


async def test_there_is_no_login_until_one_is_made_and_the_page_says_how(shop, exits):
    visitor = await exits.enter_async_context(Console(shop))
    page = await visitor.get("/console")
    assert "mostrador staff add" in page.text
    assert "default-src 'self'" in page.headers["content-security-policy"]
    assert (await visitor.sign_in("admin", "")).status_code == 401

    await logins.add(shop.db, "José Pérez", PASSWORD)
    token_before = dict(visitor.cookies)
    assert (await visitor.sign_in("José Pérez", "not the password")).status_code == 401
    inside = await visitor.sign_in(" jose  PEREZ")

    assert (inside.url.path, "José Pérez" in text_of(inside)) == ("/console", True)
    assert dict(visitor.cookies) != token_before
    stored = str([await shop.rows("staff"), await shop.rows("staff_sessions")])
    assert not any(secret in stored for secret in (PASSWORD, *visitor.cookies.values()))


async def test_a_form_returns_to_its_own_page_of_the_console(shop, exits):
    ana = await console_of(shop, exits)
    for page, returned_to in (
        ("https://console.shop.example/console/orders?q=1", "/console/orders?q=1"),
        ("https://shop.example//elsewhere.example/console", "/console"),
    ):
        form, headers = {"csrf": await ana.csrf()}, {"Referer": page}
        answer = await ana.post(
            "/console/pause", data=form, headers=headers, follow_redirects=False
        )
        assert answer.headers["location"] == returned_to


async def test_a_session_ends_on_sign_out_on_expiry_and_with_its_password_or_login(shop, exits):
    ana = await console_of(shop, exits)
    endings = [
        lambda: ana.submit("/console/logout"),
        lambda: shop.db.execute("UPDATE staff_sessions SET expires_at = now()"),
        lambda: logins.change_password(shop.db, "ana", PASSWORD),
        lambda: logins.remove(shop.db, "Ana"),
    ]
    for end in endings:
        await ana.sign_in("Ana")
        assert await is_signed_in(ana)
        await end()
        assert not await is_signed_in(ana)


async def test_guessing_is_stopped_even_in_a_burst_and_locks_nobody_else_out(shop, exits):
    ana = await console_of(shop, exits)
    guesses = [logins.sign_in(shop.db, "Ana", f"guess {n}", "127.0.0.1") for n in range(12)]
    answers = await asyncio.gather(*guesses, return_exceptions=True)

    assert [answers.count(None), sum(isinstance(a, TooMany) for a in answers)] == [5, 7]
    assert (await ana.sign_in("Ana")).status_code == 429
    assert await logins.sign_in(shop.db, "Ana", PASSWORD, "127.0.0.2")
    await shop.db.execute(
        "UPDATE login_attempts SET since = since - $1::interval", logins.ATTEMPT_WINDOW
    )
    assert (await ana.sign_in("Ana")).status_code == 200


async def test_the_cookie_is_out_of_scripts_reach_and_secure_under_https(shop):
    cookie = (await shop.http.get("/console/login")).headers["set-cookie"]
    proxied = await shop.http.get("/console/login", headers={"X-Forwarded-Proto": "https"})

    assert ("HttpOnly" in cookie, "SameSite=lax" in cookie, "Secure" in cookie) == (
        True,
        True,
        False,
    )
    assert "Secure" in proxied.headers["set-cookie"]


async def test_logins_and_the_pause_are_managed_from_the_command_line(shop, monkeypatch, capsys):
    for name, value in shop.settings.environment.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(
        "sys.stdin", io.StringIO(f"short\n{PASSWORD}\n{PASSWORD}\nanother password\n")
    )

    with pytest.raises(BadInput, match="--password-stdin"):
        await commands.add("Ana")
    with pytest.raises(BadInput, match="10 to 200"):
        await commands.add("Ana", password_stdin=True)
    await commands.add("Ana", password_stdin=True)
    with pytest.raises(BadInput, match="already has a login"):
        await commands.add("ANA", password_stdin=True)
    await commands.password("Ana", password_stdin=True)
    await commands.list_logins(as_json=True)
    assert capsys.readouterr().out.endswith('["Ana"]\n')
    assert await logins.sign_in(shop.db, "Ana", "another password", "127.0.0.1")
    await commands.remove("Ana")
    with pytest.raises(BadInput, match="no login"):
        await commands.remove("Ana")

    await commands.pause(by="Ana")
    assert await shop.db.fetchval("SELECT paused_by FROM business") == "Ana"
    await commands.resume()
    assert await shop.db.fetchval("SELECT paused_by FROM business") is None
