"""The `restaurant` section of a business file."""

from collections.abc import Iterable, Iterator
from datetime import date, time, timedelta
from decimal import Decimal
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, NonNegativeInt, PositiveInt, model_validator

from mostrador.domain.base import Duration, Model, Money, Name
from mostrador.domain.restaurant.hours import Hours, Weekday, time_of_day
from mostrador.domain.text import words

MAX_STOCK = 1_000_000

ComplaintKind = Literal["cold_food", "wrong_order", "late_delivery", "bad_service", "other"]
Percent = Annotated[Decimal, Field(ge=0, le=100)]
Point = tuple[Annotated[float, Field(ge=-90, le=90)], Annotated[float, Field(ge=-180, le=180)]]
"""Latitude and longitude."""


def coupon_code(written: object) -> str:
    """The same code, whatever the letter case, hyphens and spaces."""
    return "".join(words(str(written))).upper()


class Named(Model):
    name: str = ""
    translation: str = ""
    """The name in the language that is not the business's."""


class Dish(Named):
    name: str = Field(min_length=1)
    group: Name
    price: Money
    stock: int = Field(ge=0, le=MAX_STOCK)
    """What there is on the first start. From then on the database counts."""
    aliases: list[str] = []
    """What else customers call it."""
    low_stock: NonNegativeInt | None = None
    """In place of the kitchen's `low_stock`."""


class Group(Named):
    aliases: list[str] = []
    default: Name | None = None
    """The dish that is meant when a customer names only the group."""


class Kitchen(Model):
    preparation: Duration = timedelta(minutes=15)
    batch: PositiveInt = 20
    """So many dishes are made within `preparation`."""
    extra_batch: Duration = timedelta(minutes=5)
    late_after: Duration = timedelta(minutes=10)
    """This long past the promised time, staff are alerted."""
    low_stock: NonNegativeInt = 10
    """The owner is told when a sale leaves this many of a dish, or fewer."""

    def time_for(self, dishes: int) -> timedelta:
        return self.preparation + (dishes - 1) // self.batch * self.extra_batch


class Offer(Model):
    """What a promotion or a coupon gives."""

    percent: Percent = Decimal(0)
    amount: Money = Decimal(0)
    one_free_in: Annotated[int, Field(ge=2)] | None = None
    """3 is "three for the price of two". The cheapest are the free ones."""
    free_dishes: dict[Name, PositiveInt] = {}
    free_delivery: bool = False
    only: list[Name] = []
    """The dishes or groups that it is for. Leave it out for the whole menu."""
    minimum: Money = Decimal(0)
    """The least that the food must add up to."""
    until: date | None = None

    @model_validator(mode="after")
    def _gives_something(self) -> Self:
        gifts = ("percent", "amount", "one_free_in", "free_dishes", "free_delivery")
        if not any(getattr(self, gift) for gift in gifts):
            raise ValueError(f"give one of {', '.join(gifts)}")
        return self

    def has_ended(self, today: date) -> bool:
        return self.until is not None and self.until < today


class Promotion(Offer, Named):
    days: list[Weekday] = []
    """Leave it out for every day."""


class Loyalty(Model):
    one_point_per: Annotated[Money, Field(gt=0)]
    """Paid for food. Points are earned when the order is delivered."""
    point_value: Annotated[Money, Field(gt=0)]


class Neighbourhood(Model):
    aliases: list[str] = []
    postcodes: list[Annotated[str, BeforeValidator(str, json_schema_input_type=str | int)]] = []
    at: Point | None = None
    """Its middle, to put deliveries in route order."""


class Zone(Model):
    fee: Money
    travel: Duration
    within_km: Annotated[float, Field(gt=0)] | None = None
    """In a straight line from `origin`, for a shared location."""
    neighbourhoods: dict[str, Neighbourhood] = {}


class Delivery(Model):
    origin: Point
    zones: dict[Name, Zone] = Field(min_length=1)


class Remedy(Model):
    remake: bool = False
    """The kitchen makes the order again, free."""
    extras: dict[Name, PositiveInt] = {}
    """Dishes that are added to the remake."""
    percent_back: Percent = Decimal(0)
    """Of this order's total."""
    manager: bool = False
    """A case is opened, for the manager to apologise."""
    coupon: Offer | None = None
    within: Duration | None = None


class Complaints(Model):
    remedies: dict[ComplaintKind, Remedy] = {}
    """Of several faults, the one that stands first here gets its remedy."""
    recent: Duration = timedelta(hours=24)
    monthly_cap: NonNegativeInt = 2
    """Remedies for one customer in a calendar month."""
    monthly_budget: Money | None = None
    """What remakes and discounts may be worth in a calendar month, for all customers."""
    coupon_lasts: Duration = timedelta(days=30)
    review_within: Duration = timedelta(hours=24)


class Restaurant(Model):
    groups: dict[Name, Group]
    menu: dict[Name, Dish] = Field(min_length=1)
    plurals: dict[str, str] = {}
    """For the names whose plural the usual rules get wrong."""
    hours: Hours | None = None
    """Leave it out to take orders at any time."""
    kitchen: Kitchen = Kitchen()
    promotions: dict[Name, Promotion] = {}
    """The best one for the order applies by itself."""
    coupons: dict[Annotated[str, BeforeValidator(coupon_code)], Offer] = {}
    """Codes that each customer may use once."""
    loyalty: Loyalty | None = None
    delivery: Delivery | None = None
    complaints: Complaints = Complaints()
    report_at: Annotated[time, BeforeValidator(time_of_day)] = time(7)
    """When the owner is mailed the report of the day before."""

    @model_validator(mode="after")
    def _names_exist(self) -> Self:
        for where, names, known in self._references():
            if unknown := [name for name in names if name not in known]:
                raise ValueError(f"{where}: there is no {unknown[0]!r} (try {', '.join(known)})")
        return self

    def _references(self) -> Iterator[tuple[str, Iterable[str], list[str]]]:
        dishes, groups = list(self.menu), list(self.groups)
        for key, dish in self.menu.items():
            yield f"menu.{key}.group", [dish.group], groups
        for key, group in self.groups.items():
            yield f"groups.{key}.default", filter(None, [group.default]), dishes
        offers: dict[str, Offer] = {f"promotions.{k}": v for k, v in self.promotions.items()}
        offers |= {f"coupons.{code}": offer for code, offer in self.coupons.items()}
        for kind, remedy in self.complaints.remedies.items():
            yield f"complaints.remedies.{kind}.extras", remedy.extras, dishes
            if remedy.coupon:
                offers[f"complaints.remedies.{kind}.coupon"] = remedy.coupon
        for where, offer in offers.items():
            yield f"{where}.only", offer.only, groups + dishes
            yield f"{where}.free_dishes", offer.free_dishes, dishes
