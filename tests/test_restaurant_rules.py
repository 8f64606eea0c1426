"""A restaurant's pure rules: totals, stock, points, hours, places and names."""

from datetime import date, datetime, timedelta
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mostrador.domain.business_file import load_business
from mostrador.domain.errors import BadInput
from mostrador.domain.restaurant.complaints import tells_of_illness
from mostrador.domain.restaurant.hours import WEEK, Hours
from mostrador.domain.restaurant.places import Destination, km_between, locate, route_order
from mostrador.domain.restaurant.pricing import Coupon, price
from mostrador.domain.restaurant.settings import Offer, Promotion
from mostrador.domain.restaurant.stock import Stocked, Wanted, alternatives, counted, fill
from mostrador.domain.restaurant.telling import plural

BUSINESS = load_business("taqueria")
TAQUERIA = BUSINESS.restaurant
MONDAY, TUESDAY = date(2027, 1, 4), date(2027, 1, 5)
SHELF = {
    item: Stocked(item=item, group=dish.group, price=dish.price, quantity=dish.stock)
    for item, dish in TAQUERIA.menu.items()
}

items = st.sampled_from(list(TAQUERIA.menu)[::3])
money = st.decimals(0, 300, places=2)
wanted = st.lists(
    st.builds(Wanted, item=items, quantity=st.integers(1, 30), note=st.sampled_from(["", "sola"])),
    min_size=1,
    max_size=6,
)
shelves = st.fixed_dictionaries(
    {
        item: st.builds(
            Stocked,
            item=st.just(item),
            group=st.just(dish.group),
            price=money,
            quantity=st.integers(0, 40),
            sold_out=st.sampled_from([False, False, True]),
        )
        for item, dish in list(TAQUERIA.menu.items())[::3]
    }
)
offer_terms = st.fixed_dictionaries(
    {"percent": st.decimals(Decimal("0.1"), 100, places=1)},
    optional={
        "amount": money,
        "one_free_in": st.integers(2, 4),
        "free_dishes": st.dictionaries(items, st.integers(1, 5), max_size=2),
        "free_delivery": st.booleans(),
        "only": st.lists(items | st.just("tacos"), max_size=2),
        "minimum": money,
    },
)


def lines_of(**dishes):
    return fill([Wanted(item=item, quantity=n) for item, n in dishes.items()], SHELF)[0]


@given(wanted, shelves, st.lists(offer_terms, max_size=2), offer_terms, money, st.integers(0, 900))
def test_a_bill_adds_up_to_the_cent_and_never_below_zero(order, shelf, offers, terms, fee, points):
    promotions = {f"p{n}": Promotion(**offer) for n, offer in enumerate(offers)}
    restaurant = TAQUERIA.model_copy(update={"promotions": promotions})
    lines, coupon = fill(order, shelf)[0], Coupon(code="X", offer=Offer(**terms))

    bill = price(restaurant, lines, MONDAY, fee=fee, coupon=coupon, points=points)

    full = sum(shelf[line.item].price * line.quantity for line in lines) + fee
    off = {discount.source: discount.amount for discount in bill.discounts}
    assert 0 <= bill.total == full - sum(off.values())
    assert all(amount > 0 and amount == round(amount, 2) for amount in off.values())
    assert len(off) == len(bill.discounts)
    assert 0 <= bill.points_spent <= points
    assert off.get("points", 0) == bill.points_spent * restaurant.loyalty.point_value
    assert bill.points_earned * restaurant.loyalty.one_point_per <= bill.total
    no_coupon = price(restaurant, lines, MONDAY, fee=fee)
    assert price(restaurant, lines, MONDAY, fee=fee, coupon=coupon).total <= no_coupon.total


@given(st.lists(st.tuples(wanted, st.booleans()), max_size=8), shelves)
def test_points_never_go_below_zero_or_pay_for_themselves(visits, shelf):
    balance, paid, saved = 0, Decimal(0), Decimal(0)
    for order, spends in visits:
        bill = price(TAQUERIA, fill(order, shelf)[0], MONDAY, points=balance if spends else 0)
        assert bill.points_spent <= balance
        balance += bill.points_earned - bill.points_spent
        paid, saved = paid + bill.total, saved + bill.points_spent

    assert (balance + saved) * TAQUERIA.loyalty.one_point_per <= paid


@given(wanted, shelves)
def test_an_order_gets_all_that_there_is_and_no_more(order, shelf):
    lines, short = fill(order, shelf)

    asked = counted(order)
    expected = {item: min(n, shelf[item].left) for item, n in asked.items()}
    assert counted(lines) == {item: n for item, n in expected.items() if n}
    assert set(short) == {item for item, n in asked.items() if n > shelf[item].left}
    assert all(dish.left and dish.item not in short for dish in alternatives(short, shelf))


@given(st.lists(st.integers(1, 9), max_size=30), st.integers(0, 20))
def test_falling_stock_crosses_the_low_line_once(sales, low_at):
    left, crossings = sum(sales), 0
    for sold in sales:
        dish = Stocked(item="x", group="g", price=1, quantity=left, low_at=low_at)
        crossings, left = crossings + dish.runs_low(sold), left - sold

    assert crossings == (sum(sales) > low_at)


@given(st.dates(date(2026, 1, 1), date(2030, 1, 1)))
def test_three_pastor_and_two_quesadillas_cost_95_on_any_day(day):
    assert price(TAQUERIA, lines_of(taco_pastor=3, quesadilla_queso=2), day).total == 95


def test_the_best_promotion_applies_then_the_coupon_then_points():
    coupon = Coupon(code="C", offer=Offer(percent=15))
    bill = price(
        TAQUERIA, lines_of(taco_suadero=7, horchata=1), TUESDAY, fee=20, coupon=coupon, points=9
    )
    party = price(TAQUERIA, lines_of(taco_suadero=3, taco_pastor=40), TUESDAY)

    assert [str(discount.amount) for discount in bill.discounts] == ["32.00", "15.00", "4.50"]
    assert (bill.total, bill.points_earned) == (Decimal("100.50"), 8)
    assert [(d.name, d.amount) for d in party.discounts] == [("taquiza", Decimal("64.80"))]
    assert price(TAQUERIA, lines_of(taco_suadero=7), MONDAY).discounts == []


@pytest.mark.parametrize(
    "coupon",
    [
        Coupon(code="C", offer=Offer(free_delivery=True)),
        Coupon(code="C", offer=Offer(percent=10, minimum=16)),
        Coupon(code="C", offer=Offer(free_dishes={"horchata": 1})),
        Coupon(code="C", offer=Offer(percent=10, until=date(2027, 1, 3))),
        Coupon(code="C", offer=Offer(percent=10), used=True),
    ],
)
def test_a_coupon_that_saves_nothing_is_not_used(coupon):
    bill = price(TAQUERIA, lines_of(taco_pastor=1), MONDAY, coupon=coupon)

    assert (bill.coupon, bill.total) == (None, 15)


@pytest.mark.parametrize(
    ("now", "reopens"),
    [
        ("2027-01-08 13:00", None),
        ("2027-01-09 01:59", None),
        ("2027-01-09 02:00", "2027-01-09 13:00"),
        ("2027-01-08 01:00", "2027-01-08 13:00"),
        ("2027-01-10 18:00", "2027-01-11 13:00"),
        ("2027-01-01 14:00", "2027-01-02 13:00"),
        ("2027-01-02 01:00", "2027-01-02 13:00"),
        ("2027-09-16 02:30", None),
        ("2026-12-24 18:00", "2026-12-26 13:00"),
    ],
)
def test_a_shift_past_midnight_belongs_to_its_first_day_and_holidays_count(now, reopens):
    def moment(text):
        return text and datetime.fromisoformat(text).replace(tzinfo=BUSINESS.time_zone)

    assert TAQUERIA.hours.is_open(moment(now)) == (reopens is None)
    assert TAQUERIA.hours.reopens(moment(now)) == moment(reopens)


@given(
    st.dictionaries(st.sampled_from(WEEK), st.tuples(*[st.integers(0, 24)] * 2), min_size=1),
    st.integers(0, 7 * 24 * 60),
)
def test_it_is_closed_until_the_moment_at_which_it_says_it_reopens(week, minutes):
    hours = Hours(week={day: f"{opens}-{closes}" for day, (opens, closes) in week.items()})
    now = datetime(2027, 1, 4, tzinfo=BUSINESS.time_zone) + timedelta(minutes=minutes)

    if reopens := hours.reopens(now):
        assert reopens > now
        assert hours.is_open(reopens)
        assert not hours.is_open(reopens - timedelta(minutes=1))
    assert hours.takes_orders(now) == (reopens is None)


@pytest.mark.parametrize(
    ("place", "neighbourhood"),
    [
        ("la roma", "Roma Norte"),
        ("Bajío 12, ROMA SUR", "Roma Sur"),
        ("cp 03100", "Del Valle"),
        ("Roma 12, col. Juarez", "Juárez"),
        ("Av. Juárez 40, colonia Centro", None),
        ("Juárez 40, 06010", None),
        ("aroma", None),
    ],
)
def test_a_postcode_or_the_word_colonia_counts_before_a_street(place, neighbourhood):
    found = locate(TAQUERIA.delivery, place, None)

    assert (found and found.neighbourhood) == neighbourhood


def test_a_shared_location_gets_the_nearest_zone_unless_another_place_is_named():
    near, far, out = ({"latitude": 19.418 - km / 111, "longitude": -99.162} for km in (1, 4, 6))

    assert [locate(TAQUERIA.delivery, None, pin).fee for pin in (near, far)] == [20, 35]
    assert locate(TAQUERIA.delivery, "mi ubicación", near).pinned
    assert locate(TAQUERIA.delivery, None, out) is locate(TAQUERIA.delivery, "Xochi", near) is None


@given(st.lists(st.none() | st.tuples(st.floats(19, 20), st.floats(-100, -99)), max_size=8))
def test_a_route_visits_each_stop_once_starting_with_the_nearest(points):
    origin, travel = TAQUERIA.delivery.origin, timedelta(minutes=5)
    stops = {
        str(n): Destination(address="", at=p, fee=0, travel=travel) for n, p in enumerate(points)
    }

    route = route_order(origin, stops)

    assert sorted(route) == sorted(stops)
    if known := [km_between(origin, at) for at in points if at]:
        assert km_between(origin, stops[route[0]].at) == min(known)


@pytest.mark.parametrize(
    ("name", "language", "expected"),
    [
        ("taco al pastor", "es", "tacos al pastor"),
        ("agua fresca", "es", "aguas frescas"),
        ("Coca-Cola 600 ml", "es", "Coca-Colas 600 ml"),
        ("flan", "es", "flanes"),
        ("chicharrón", "es", "chicharrones"),
        ("chilaquiles verdes", "es", "chilaquiles verdes"),
        ("cheese sandwich", "en", "cheese sandwiches"),
        ("cup of tea", "en", "cups of tea"),
    ],
)
def test_names_read_naturally_in_the_plural(name, language, expected):
    assert plural(name, language) == expected


def test_illness_is_told_from_other_complaints():
    ill = ["soy ALÉRGICA al ajonjolí", "me cayeron mal", "my son got sick", "I felt ill after it"]
    well = ["llegó frío", "me atendieron mal", "It was cold, I'll call later", "I'll wait"]

    assert [text for text in ill + well if tells_of_illness(text)] == ill


@pytest.mark.parametrize(
    ("mistake", "named"),
    [
        ({"hours": {"week": {"monday": "1pm-11pm"}}}, "hours.week.monday: write times"),
        ({"hours": {"holidays": {"25-12": "closed"}}}, "month and day"),
        ({"menu": {"horchata": {"group": "aguas"}}}, "menu.horchata.group: there is no 'aguas'"),
        ({"promotions": {"taquiza": {"only": ["taco"]}}}, "promotions.taquiza.only"),
        ({"coupons": {"NADA": {"minimum": 5}}}, "give one of percent"),
    ],
)
def test_a_mistake_in_the_file_is_named(mistake, named):
    with pytest.raises(BadInput, match=named):
        load_business("taqueria", {"restaurant": mistake})
