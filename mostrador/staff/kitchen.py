"""What a restaurant's staff do: move orders along, and edit the menu."""

from decimal import Decimal
from typing import Annotated

from pydantic import Field, StringConstraints

from mostrador.client import Client
from mostrador.domain.base import Model, Money, Name
from mostrador.domain.errors import BadInput
from mostrador.domain.orders import LIFE, Status
from mostrador.domain.restaurant.food_orders import FoodOrder
from mostrador.domain.restaurant.settings import MAX_STOCK
from mostrador.domain.restaurant.telling import restaurant_of
from mostrador.domain.text import storable, words
from mostrador.store.database import transaction
from mostrador.store.restaurant import food_orders, stock

Price = Annotated[Money, Field(le=Decimal(1_000_000))]
Count = Annotated[int, Field(ge=0, le=MAX_STOCK)]
Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=80)]


class DishEdit(Model):
    """What is None stays as it is, so that a new price does not undo the sales meanwhile."""

    price: Price | None = None
    stock: Count | None = None
    sold_out: bool | None = None


class NewDish(Model):
    name: Words
    group: Name
    price: Price
    stock: Count
    aliases: list[Words] = Field([], max_length=20)


async def advance(client: Client, order_id: str, status: Status, by: str) -> tuple[FoodOrder, bool]:
    """The order as it stands, and whether this call moved it. It never moves back."""
    business, status, by = await client.business.get(), Status(status), storable(by).strip()
    if not by:
        raise BadInput("Moving an order needs the name of who does it.")
    async with transaction(client.pool) as db:
        order = await food_orders.find(db, storable(order_id).removeprefix("#"), lock=True)
        if order is None:
            raise BadInput(f"The kitchen has no order {order_id!r}.")
        if status not in (*LIFE, Status.CANCELLED):
            raise BadInput(f"An order cannot be moved to {status.value!r}.")
        if status is Status.SHIPPED and order.destination is None:
            raise BadInput(f"Order {order.order_id} is for pickup, so it does not go out.")
        if status not in order.steps_ahead:
            return order, False
        order = await food_orders.move(db, business, order, status, by)
    await client.set_off("food-order", order.order_id, "wake")
    return order, True


async def edit_dish(client: Client, item: str, edit: DishEdit) -> None:
    restaurant = restaurant_of(await client.business.get())
    if item not in restaurant.menu:
        raise BadInput(f"The menu has no dish {item!r}.")
    async with transaction(client.pool) as db:
        await stock.hold(db, restaurant, [item])
        await stock.edit(db, item, edit.price, edit.stock, edit.sold_out)
        if edit.price is not None:
            await stock.forget_price(db, item, restaurant.menu[item].price)


async def add_dish(client: Client, dish: NewDish) -> bool:
    """False if the menu has it already."""
    restaurant, named = restaurant_of(await client.business.get()), words(dish.name)
    if dish.group not in restaurant.groups:
        raise BadInput(f"The menu has no group {dish.group!r}.")
    item = "_".join(word for word in named if word.isascii())
    item = (item if item[:1].isalpha() else f"dish_{item}")[:48]
    if not named or not dish.name.isprintable():
        raise BadInput("A dish needs a name in letters or digits, on one line.")
    if any(key == item or words(own.name) == named for key, own in restaurant.menu.items()):
        return False
    entry = dish.model_dump(mode="json") | {"aliases": [*map(storable, dish.aliases)]}
    await client.business.edit({"restaurant": {"menu": {item: entry}}})
    return True
