"""Answers about the menu, hours, offers, points and delivery, from the file and live stock."""

from datetime import datetime
from itertools import groupby

from activities.desk import Job
from mostrador.domain.base import Facts
from mostrador.domain.calls import Result
from mostrador.domain.restaurant.hours import WEEK, Hours, coming
from mostrador.domain.restaurant.places import locate
from mostrador.domain.restaurant.pricing import runs_on
from mostrador.domain.restaurant.settings import coupon_code
from mostrador.domain.restaurant.telling import Teller, minutes, restaurant_of
from mostrador.store import messages
from mostrador.store.restaurant import rewards, stock


def teller_for(job: Job) -> Teller:
    return Teller(job.business, job.cause.language)


def reopening(hours: Hours, now: datetime) -> Facts:
    opens = hours.reopens(now)
    days = opens and (opens.date() - now.date()).days
    return {"reopens": opens, "reopens_in_days": days}


async def check_menu(job: Job, item: str | None = None, group: str | None = None) -> Result:
    teller, shelf = teller_for(job), await stock.shelf(job.db, restaurant_of(job.business))
    if item and item in shelf and (dish := shelf[item]).left:
        few_left = dish.left if dish.left <= dish.low_at else None
        return Result.of("available", **teller.dish(dish), few_left=few_left)
    if item:
        return Result.of("sold_out", **teller.shortage([item], shelf))
    on_sale = [dish for dish in shelf.values() if dish.left]
    asked_for = [dish for dish in on_sale if group in (None, dish.group)]
    shown = asked_for or on_sale
    groups = [
        {"name": teller.name(key), "dishes": [teller.dish(d) for d in shown if d.group == key]}
        for key in dict.fromkeys(dish.group for dish in shown)
    ]
    lacking = teller.name(group) if group and not asked_for else None
    return Result.of("listed" if groups else "nothing", groups=groups, lacking=lacking)


async def check_hours(job: Job, day: str | None = None) -> Result:
    hours, now = restaurant_of(job.business).hours, job.business.now()
    if hours is None:
        return Result.of("unknown")
    facts = reopening(hours, now) | {"takeaway": hours.takeaway_around_the_clock}
    if day in (None, "today"):
        facts["open_now"] = hours.is_open(now)
    date = coming(day or "today", now.date())
    if day in ("today", "tomorrow"):
        return Result.of("date", day=day, shifts=hours.on(date), **facts)
    dates = [date] if day else sorted(coming(weekday, now.date()) for weekday in WEEK)
    facts["holidays"] = [
        {"date": each, "shifts": hours.on(each)}
        for each in dates
        if hours.on(each) != hours.usual(each)
    ]
    if day:
        return Result.of("weekday", day=day, shifts=hours.usual(date), **facts)
    runs = groupby(WEEK, lambda weekday: hours.week.get(weekday, []))
    week = [{"days": list(days), "shifts": shifts} for shifts, days in runs]
    return Result.of("week", week=week, **facts)


async def check_promotions(job: Job, coupon: str | None = None) -> Result:
    restaurant, teller, today = restaurant_of(job.business), teller_for(job), job.business.today()
    coupons = await rewards.coupons(job.db, restaurant, job.cause.phone)
    if coupon:
        found = coupons.get(coupon_code(coupon))
        state, offer = (found.state(today), teller.offer(found.offer)) if found else ("unknown", {})
        return Result.of("coupon", coupon=coupon_code(coupon), coupon_state=state, offer=offer)
    promotions = [
        teller.offer(promotion)
        | {"name": teller.title(key, promotion), "days": promotion.days}
        | {"today": runs_on(promotion, today)}
        for key, promotion in restaurant.promotions.items()
        if not promotion.has_ended(today)
    ]
    own = [
        teller.offer(each.offer) | {"code": code}
        for code, each in coupons.items()
        if code not in restaurant.coupons and each.state(today) == "good"
    ]
    return Result.of("listed" if promotions or own else "none", promotions=promotions, coupons=own)


async def check_points(job: Job, customer_phone: str) -> Result:
    if (loyalty := restaurant_of(job.business).loyalty) is None:
        return Result.of("none")
    points, on_the_way = await rewards.points(job.db, customer_phone)
    worth = points * loyalty.point_value
    return Result.of("balance", points=points, worth=worth, coming=on_the_way, **dict(loyalty))


async def check_delivery(job: Job, place: str | None = None) -> Result:
    restaurant = restaurant_of(job.business)
    if (delivery := restaurant.delivery) is None:
        return Result.of("pickup_only")
    pin = await messages.last_location(job.db, job.cause.conversation_id)
    if found := locate(delivery, place, pin):
        arrives_in = minutes(restaurant.kitchen.preparation + found.travel)
        return Result.of("reached", area=found.neighbourhood, fee=found.fee, minutes=arrives_in)
    zones = teller_for(job).zones()
    return Result.of("outside" if place or pin else "zones", zones=zones, written=bool(place))


TOOLS = (check_menu, check_hours, check_promotions, check_points, check_delivery)
