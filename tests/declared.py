"""What the tests of declared tools and of a shop's own table share."""

import re
import shutil
from contextlib import asynccontextmanager
from pathlib import Path
from uuid import uuid4

import asyncpg
import yaml

from mostrador.domain.business_file import find_folder, load_business
from mostrador.store.database import connection_options
from tests.shop import edit_business

DOCS = Path(__file__).parent.parent / "docs"
GYM = Path(__file__).parent / "businesses" / "gym"

SHOP_TABLE = """
    CREATE SCHEMA ventas;
    CREATE TYPE ventas.estado AS ENUM ('surtiendo', 'en_ruta', 'cerrado', 'anulado', 'en_aduana');
    CREATE TABLE ventas.pedidos (
        id integer PRIMARY KEY, telefono varchar(30), estado ventas.estado,
        creado timestamptz, total numeric(10, 2), articulo text
    );
    INSERT INTO ventas.pedidos VALUES
        (1001, '(55) 8811-2299', 'cerrado', now() - interval '3 days', 499, 'Licuadora'),
        (1002, '5215588112299', 'surtiendo', '2026-03-01 03:00+00', 250, 'Tostador'),
        (1003, '+52 55 0000 1111', 'surtiendo', now(), 100, 'Ajeno'),
        (1004, '+1 555 811 2299', 'surtiendo', now(), 100, 'Mismo final'),
        (1005, NULL, NULL, NULL, NULL, NULL);
    CREATE TABLE loyalty (phone text, points integer, expires_on date, secret text);
    INSERT INTO loyalty VALUES ('+525588112299', 120, '2031-06-01', 'unnamed');
"""


def examples_in(page, api_url="https://api.shop.example"):
    text = (DOCS / page).read_text().replace("https://api.shop.example", api_url)
    return [yaml.safe_load(block) for block in re.findall(r"```yaml\n(.*?)```", text, re.DOTALL)]


def example_of(tool, *api_url):
    return next(e for e in examples_in("tools.md", *api_url) if tool in e["tools"])


def business_with(under, base="tutienda", **changes):
    folder = shutil.copytree(find_folder(str(base)), under / uuid4().hex)
    edit_business(folder, **changes)
    return load_business(str(folder))


@asynccontextmanager
async def shop_database(servers):
    """Another database, and the variables that name it."""
    url = (await servers.settings_for(f"s{uuid4().hex[:10]}")).database_url
    db = await asyncpg.connect(**connection_options(url))
    try:
        await db.execute(SHOP_TABLE)
        yield db, {"SHOP_DATABASE_URL": url}
    finally:
        await db.close()
