"""A restaurant's things as the facts that fill sentences, named in one language."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta

from mostrador.domain.base import Facts, Language
from mostrador.domain.business import Business
from mostrador.domain.errors import BadInput
from mostrador.domain.restaurant.places import Destination
from mostrador.domain.restaurant.pricing import Bill, Discount
from mostrador.domain.restaurant.settings import Named, Offer, Restaurant
from mostrador.domain.restaurant.stock import Shelf, Stocked, Wanted, alternatives

_HEAD = re.compile(r"(.+?)((?: (?:de|del|al|a|con|sin|en|of|with|in|on|\d\w*) .*)?)", re.DOTALL)
_ENDINGS = {
    "es": (("[sx]$", r"\g<0>"), ("z$", "ces"), ("ón$", "ones"), ("[lnrdjy]$", r"\g<0>es")),
    "en": (("s$", "s"), ("(x|ch|sh)$", r"\1es"), ("(?<=[^aeiou])y$", "ies")),
}


def restaurant_of(business: Business) -> Restaurant:
    if business.restaurant is None:
        raise BadInput(f"{business.name} has no `restaurant` section in its business file.")
    return business.restaurant


def minutes(duration: timedelta) -> int:
    return math.ceil(duration.total_seconds() / 60)


def plural(name: str, language: Language) -> str:
    """Spanish inflects the noun and its adjectives, English the last word before a preposition."""
    head, tail = match.groups() if (match := _HEAD.fullmatch(name)) else (name, "")
    parts = head.split(" ")
    for index, word in enumerate(parts):
        inflects = index == 0 or word.islower() if language == "es" else index == len(parts) - 1
        if inflects and word[-1:].isalpha():
            rule = next((r for r in _ENDINGS[language] if re.search(r[0], word)), ("$", "s"))
            parts[index] = re.sub(*rule, word, count=1)
    return " ".join(parts) + tail


@dataclass(frozen=True)
class Teller:
    business: Business
    language: Language

    def name(self, key: str, quantity: int = 1) -> str:
        """Of a dish or a group. One that has left the file keeps its key."""
        restaurant = restaurant_of(self.business)
        if (dish := restaurant.menu.get(key)) is None:
            return self.title(key, restaurant.groups.get(key))
        name = self.title(key, dish)
        language = self.language if name == dish.translation else self.business.language
        return name if quantity == 1 else restaurant.plurals.get(name) or plural(name, language)

    def title(self, key: str, named: Named | None) -> str:
        translated = named and self.language != self.business.language and named.translation
        return translated or (named and named.name) or key.replace("_", " ")

    def portion(self, item: str, quantity: int) -> str:
        return f"{quantity} {self.name(item, quantity)}"

    def summary(self, lines: Iterable[Wanted]) -> str:
        return ", ".join(self.portion(line.item, line.quantity) for line in lines)

    def dish(self, dish: Stocked) -> Facts:
        names = {"name": self.name(dish.item), "plural": self.name(dish.item, 2)}
        return {"item": dish.item, **names, "price": dish.price}

    def shortage(self, short: list[str], shelf: Shelf) -> Facts:
        left = {item: shelf[item].left if item in shelf else 0 for item in short}
        return {
            "short": [{"item": k, "name": self.name(k, n), "left": n} for k, n in left.items()],
            "alternatives": [self.dish(d) for d in alternatives(short, shelf)] if short else [],
        }

    def bill(self, bill: Bill, destination: Destination | None) -> Facts:
        lines = [
            line.model_dump(exclude={"group"})
            | {"name": self.name(line.item, line.quantity), "amount": line.amount}
            for line in bill.lines
        ]
        return {
            **bill.model_dump(include={"fee", "points_spent", "points_earned"}),
            "lines": lines,
            "discounts": [self._discount(discount) for discount in bill.discounts],
            "subtotal": bill.subtotal,
            "total": bill.total,
            "destination": destination
            and {"address": destination.address, "exact": destination.is_exact},
        }

    def offer(self, offer: Offer) -> Facts:
        return offer.model_dump(include=set(Offer.model_fields)) | {
            "percent": float(offer.percent),
            "amount": offer.amount or None,
            "minimum": offer.minimum or None,
            "only": [self.name(key, 2) for key in offer.only],
            "free_dishes": [self.portion(*gift) for gift in offer.free_dishes.items()],
        }

    def zones(self) -> list[Facts]:
        restaurant = restaurant_of(self.business)
        return [
            {"areas": list(zone.neighbourhoods), "km": zone.within_km, "fee": zone.fee}
            | {"minutes": minutes(restaurant.kitchen.preparation + zone.travel)}
            for zone in (restaurant.delivery.zones.values() if restaurant.delivery else ())
        ]

    def _discount(self, discount: Discount) -> Facts:
        if discount.source != "promotion":
            return discount.model_dump()
        promotion = restaurant_of(self.business).promotions.get(discount.name)
        return discount.model_dump() | {"name": self.title(discount.name, promotion)}
