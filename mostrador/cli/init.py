"""`mostrador init`."""

import json
import shlex
from importlib.resources import files
from pathlib import Path
from typing import Annotated

from babel.languages import get_official_languages
from babel.numbers import get_territory_currencies
from cyclopts import Parameter
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from pydantic import ValidationError

from mostrador.domain.base import Language
from mostrador.domain.business import Business
from mostrador.domain.business_file import FILE_NAME, shipped
from mostrador.domain.errors import BadInput, explain
from mostrador.domain.text import words
from mostrador.domain.wording import BUSINESSES

SCHEMA_FILE = "business.schema.json"
USUAL_REGIONS = {"es": "MX", "en": "US"}
# The time zone table starts these countries at an outlying zone.
MAIN_ZONES = {"AU": "Australia/Sydney", "BR": "America/Sao_Paulo", "CA": "America/Toronto"}
HINTS = {
    "region": "--region takes a two-letter country code, such as MX.",
    "currency": "--currency takes a three-letter code, such as MXN.",
    "time_zone": "--time-zone takes a name such as America/Mexico_City.",
    "mail_from": "--email takes one address, such as team@example.com.",
}

NEXT_STEPS = """\
Wrote {folder} for {name}: language {language}, region {region}, {currency}, {time_zone}.
As it stands, staff decide every replacement and cancellation. Next:

  cd {path}
  (edit business.yaml)
  mostrador check --business .
  mostrador up --business .

Then, in another terminal in that folder:

  mostrador orders import orders.csv
  mostrador chat --phone +12025550100      and ask about order 999001
  mostrador staff add NAME"""


def init(
    folder: Path,
    /,
    *,
    name: str | None = None,
    language: Language | None = None,
    region: str | None = None,
    currency: str | None = None,
    time_zone: str | None = None,
    email: str | None = None,
    schema: Annotated[bool, Parameter(negative=())] = False,
) -> None:
    """Write a business folder to edit. What you leave out follows from what you give.

    Example: `mostrador init my-shop --name "My Shop" --region CO --email team@example.com`

    Parameters
    ----------
    folder
        Where to write. No file in it is ever replaced.
    name
        As customers know it. Without it: the folder's name.
    language
        Without it: Spanish where that is official in the region, else English.
    region
        A two-letter country code. Without it: that of the time zone, the currency or the language.
    currency
        A three-letter code. Without it: the region's.
    time_zone
        Such as America/Bogota. Without it: the region's main one.
    email
        Where the team reads mail, and the sender of the agent's.
    schema
        Only write business.schema.json again, after an upgrade.
    """
    try:
        if schema:
            return _refresh_schema(folder)
        name = " ".join((name or folder.resolve().name).split())
        place = _place(language, region, currency, time_zone)
        business = _business(name, email, place)
        _write(folder, _files(business))
    except OSError as error:
        raise BadInput(f"{error.filename}: {error.strerror}.") from None
    return print(NEXT_STEPS.format(folder=folder, path=shlex.quote(str(folder)), **dict(business)))


def _zones() -> dict[str, str]:
    """Each time zone's country, with a country's most populous zones first."""
    table = files("tzdata.zoneinfo").joinpath("zone.tab").read_text(encoding="utf-8")
    rows = (line.split("\t") for line in table.splitlines() if not line.startswith("#"))
    return {zone: region for region, zone in MAIN_ZONES.items()} | {row[2]: row[0] for row in rows}


def _place(
    language: Language | None, region: str | None, currency: str | None, time_zone: str | None
) -> dict[str, str]:
    zones = _zones()
    # A currency's code starts with its country's, and the euro is Spain's here.
    issuer = (currency or "").upper().replace("EUR", "ES")[:2]
    region = region or zones.get(time_zone or "") or (issuer if issuer in zones.values() else "")
    region = region.upper() or USUAL_REGIONS[language or "es"]
    own_zones = [zone for zone, country in zones.items() if country == region]
    speaks_spanish = "es" in get_official_languages(region, de_facto=True)
    return {
        "language": language or ("es" if speaks_spanish else "en"),
        "region": region,
        "currency": currency or next(iter(get_territory_currencies(region)), "USD"),
        "time_zone": time_zone or next(iter(own_zones), "UTC"),
    }


def _id_of(name: str) -> str:
    slug = "-".join(word for word in words(name) if word.isascii())
    # A shipped business's id would share its database, sample orders included.
    if not slug[:1].isalpha() or slug in shipped():
        slug = f"my-{slug or 'shop'}"
    return slug[:32].rstrip("-")


def _business(name: str, email: str | None, place: dict[str, str]) -> Business:
    email = email or f"team@{_id_of(name)}.example"
    people = {"mail_from": email, "recipients": {"team": email}, "specialists": {"support": {}}}
    try:
        return Business.model_validate({"id": _id_of(name), "name": name, **place, **people})
    except ValidationError as error:
        field = str(error.errors()[0]["loc"][0])
        raise BadInput(f"Nothing was written. {HINTS.get(field, explain(error))}") from None


def _files(business: Business) -> dict[str, str]:
    templates = Environment(
        loader=FileSystemLoader(BUSINESSES / "starter"),
        undefined=StrictUndefined,
        keep_trailing_newline=True,
    )
    templates.filters["quoted"] = lambda text: json.dumps(text, ensure_ascii=False)
    facts = dict(business) | {"email": business.mail_from, "today": business.today()}
    return {SCHEMA_FILE: _schema()} | {
        name.removesuffix(".jinja"): templates.get_template(name).render(facts)
        for name in templates.list_templates(["jinja"])
    }


def _schema() -> str:
    return json.dumps(Business.model_json_schema(), indent=2, ensure_ascii=False) + "\n"


def _write(folder: Path, contents: dict[str, str]) -> None:
    if (folder / FILE_NAME).exists():
        raise BadInput(
            f"{folder} already holds a business. Nothing was written; name a new folder."
        )
    for name, content in contents.items():
        (file := folder / name).parent.mkdir(parents=True, exist_ok=True)
        if file.exists():
            print(f"Kept your {file}.")
            continue
        # Excel reads accents only after a byte-order mark.
        with file.open("x", encoding="utf-8-sig" if file.suffix == ".csv" else "utf-8") as opened:
            opened.write(content)


def _refresh_schema(folder: Path) -> None:
    if not (folder / FILE_NAME).is_file():
        raise BadInput(
            f"{folder} has no {FILE_NAME}. `mostrador init` without --schema writes one."
        )
    (folder / SCHEMA_FILE).write_text(_schema(), encoding="utf-8")
    print(f"Wrote {folder / SCHEMA_FILE}.")
