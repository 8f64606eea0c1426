"""The `restaurant` section of a business file."""

from pydantic import Field, NonNegativeInt

from mostrador.domain.base import Model, Money, Name


class Dish(Model):
    name: str
    group: Name
    price: Money
    stock: NonNegativeInt
    """What there is on the first start. From then on the database counts."""
    aliases: list[str] = []
    """What else customers call it."""


class Group(Model):
    aliases: list[str] = []
    default: Name | None = None
    """The dish that is meant when a customer names only the group."""


class Restaurant(Model):
    groups: dict[Name, Group]
    menu: dict[Name, Dish] = Field(min_length=1)
