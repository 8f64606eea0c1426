"""Signing in to the console, in a browser or over plain HTTP."""

import html
import re

import httpx2

from mostrador.staff import logins
from tests.shop import PATIENCE

PASSWORD = "una clave de prueba"


async def sign_in(page, shop, name="Ana", path="/console"):
    """Creates the login and leaves the browser on `path`."""
    await logins.add(shop.db, name, PASSWORD)
    await page.goto(shop.url + path)
    await page.fill("[name=name]", name)
    await page.fill("[name=password]", PASSWORD)
    await page.click("button.primary")
    await page.wait_for_selector("#tabs")


class Console(httpx2.AsyncClient):
    """A browser without scripts. It follows redirects and keeps its cookies."""

    def __init__(self, shop):
        super().__init__(
            base_url=shop.url, timeout=PATIENCE * 2, follow_redirects=True, verify=False
        )

    async def csrf(self):
        return re.search(r'name="csrf" value="(\w+)"', (await self.get("/console")).text)[1]

    async def submit(self, path, files=None, **fields):
        """Posts a form with the session's CSRF token."""
        return await self.post(path, data={"csrf": await self.csrf(), **fields}, files=files)

    async def sign_in(self, name, password=PASSWORD):
        return await self.submit("/console/login", name=name, password=password)

    async def read(self, path, **query):
        """The text of a page."""
        return text_of((await self.get(path, params=query or None)).raise_for_status())


async def console_of(shop, exits, name="Ana"):
    """A new login's `Console`, signed in."""
    await logins.add(shop.db, name, PASSWORD)
    console = await exits.enter_async_context(Console(shop))
    (await console.sign_in(name)).raise_for_status()
    return console


def text_of(response):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


async def chat_of(shop):
    """The console's path of the chat in which a customer last wrote."""
    query = "SELECT id FROM conversations ORDER BY last_message_at DESC LIMIT 1"
    return f"/console/conversations/{await shop.db.fetchval(query)}"
