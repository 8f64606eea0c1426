"""Where we deliver: from an address or a shared location to a zone, and the order of the stops."""

import math
import re
from collections.abc import Mapping
from datetime import timedelta
from decimal import Decimal

from mostrador.domain.base import Facts, Model
from mostrador.domain.restaurant.settings import Delivery, Point, Zone
from mostrador.domain.text import words

EARTH_RADIUS_KM = 6371
MEANS_THE_PIN = frozenset("ubicacion aqui ahi aca location here there pin".split())


class Destination(Model):
    address: str
    """In the customer's own words. Empty for a bare location."""
    neighbourhood: str = ""
    at: Point | None = None
    pinned: bool = False
    """`at` is the customer's own location, not the middle of a neighbourhood."""
    fee: Decimal
    travel: timedelta

    @property
    def is_exact(self) -> bool:
        return self.pinned or re.search(r"(?<!\d)\d{1,4}(?!\d)", self.address) is not None


def km_between(one: Point, other: Point) -> float:
    north, east, other_north, other_east = map(math.radians, (*one, *other))
    haversine = (
        math.sin((other_north - north) / 2) ** 2
        + math.cos(north) * math.cos(other_north) * math.sin((other_east - east) / 2) ** 2
    )
    return 2 * EARTH_RADIUS_KM * math.asin(min(1, math.sqrt(haversine)))


def locate(delivery: Delivery, place: str | None, pin: Facts | None) -> Destination | None:
    """None for a place that is in no zone. A written place counts before an earlier pin."""
    if place and (found := _by_address(delivery, place)):
        return found
    if pin and (not place or MEANS_THE_PIN & set(words(place))):
        return _by_pin(delivery, pin)
    return None


def _by_address(delivery: Delivery, address: str) -> Destination | None:
    known = [
        (name, area, zone)
        for zone in delivery.zones.values()
        for name, area in zone.neighbourhoods.items()
    ]
    codes = {code for _, area, _ in known for code in area.postcodes}
    shapes = {len(code) for code in codes if len(code) > len("1234")}
    given = {word for word in words(address) if word in codes or _is_postcode(word, shapes)}
    # Streets share names with neighbourhoods, so what follows "colonia" is what counts.
    said = re.split(r" (?:colonia|col) ", f" {' '.join(words(address))} ")[-1]
    matches = []
    for name, area, zone in known:
        spellings = (" ".join(words(spelling)) for spelling in (name, *area.aliases))
        length = max((len(s) for s in spellings if f" {s} " in f" {said} "), default=0)
        if given & set(area.postcodes) if given else length:
            matches.append((length, _in(zone, address=address, neighbourhood=name, at=area.at)))
    return max(matches, key=lambda match: match[0])[1] if matches else None


def _is_postcode(word: str, lengths: set[int]) -> bool:
    return word.isdigit() and len(word) in lengths


def _by_pin(delivery: Delivery, pin: Facts) -> Destination | None:
    at = (float(pin["latitude"]), float(pin["longitude"]))
    km = km_between(delivery.origin, at)
    reaching = [zone for zone in delivery.zones.values() if km <= (zone.within_km or -1)]
    if not reaching:
        return None
    address = ", ".join(filter(None, (pin.get("name"), pin.get("address"))))
    nearest = min(reaching, key=lambda zone: zone.within_km or 0)
    return _in(nearest, address=address, at=at, pinned=True)


def _in(zone: Zone, **where: object) -> Destination:
    return Destination.model_validate({"fee": zone.fee, "travel": zone.travel, **where})


def route_order(origin: Point, stops: Mapping[str, Destination]) -> list[str]:
    """Always the nearest stop next. Those with no known position go last."""
    waiting = {key: stop.at for key, stop in stops.items() if stop.at}
    route, here = [], origin
    while waiting:
        _, nearest = min((km_between(here, at), key) for key, at in waiting.items())
        here = waiting.pop(nearest)
        route.append(nearest)
    return route + [key for key, stop in stops.items() if not stop.at]
