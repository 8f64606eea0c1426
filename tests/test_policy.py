"""The replacement policy, as a pure function."""

from datetime import date, timedelta
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mostrador.domain.orders import Order, Status, StatusWords
from mostrador.domain.replacements import ReplacementPolicy, rule_on

TODAY = date(2027, 3, 1)
POLICY = ReplacementPolicy(window_days_by_category={"electronics": 14}, approval_from=2000)


def order(bought=5, late=None, **fields):
    usual = {"status": Status.DELIVERED, "category": "home", "price": 100}
    return Order(
        order_id="1",
        customer_phone="+525588112299",
        purchase_date=None if bought is None else TODAY - timedelta(bought),
        eta=None if late is None else TODAY - timedelta(late),
        **usual | fields,
    )


@pytest.mark.parametrize(
    ("asked_about", "decision", "ground"),
    [
        (order(bought=30), "approved", "within_window"),
        (order(bought=31), "rejected", "window_passed"),
        (order(bought=14, category="Electronics "), "approved", "within_window"),
        (order(bought=15, category="ELECTRONICS"), "rejected", "window_passed"),
        (order(price=Decimal("1999.99")), "approved", "within_window"),
        (order(price=2000), "pending_approval", "high_value"),
        (order(price=2000, bought=31), "rejected", "window_passed"),
        (order(status=Status.SHIPPED, late=7), "rejected", "not_delivered"),
        (order(status=Status.SHIPPED, late=8, bought=90), "pending_approval", "possibly_lost"),
        (order(status=Status.CANCELLED, late=8), "rejected", "order_cancelled"),
        (order(category=None), "pending_approval", "missing_facts"),
        (order(bought=None), "pending_approval", "missing_facts"),
        (order(price=None), "pending_approval", "missing_facts"),
        (order(status=Status.UNKNOWN), "pending_approval", "missing_facts"),
        (None, "rejected", "not_own_order"),
    ],
)
def test_each_rule_at_its_edge(asked_about, decision, ground):
    ruling = rule_on(asked_about, POLICY, TODAY)

    assert (ruling.decision, ruling.ground) == (decision, ground)


orders = st.builds(
    order,
    bought=st.none() | st.integers(0, 60),
    late=st.none() | st.integers(-10, 20),
    status=st.sampled_from(Status),
    category=st.sampled_from([None, "electronics", "home"]),
    price=st.none() | st.integers(0, 4000),
)


@given(orders)
def test_nothing_is_approved_on_a_guess_or_past_a_limit(asked_about):
    if rule_on(asked_about, POLICY, TODAY).decision == "approved":
        window = 14 if asked_about.category == "electronics" else 30
        assert asked_about.category is not None
        assert asked_about.status is Status.DELIVERED
        assert asked_about.price < 2000
        assert (TODAY - asked_about.purchase_date).days <= window


@given(orders, st.integers(1, 400))
def test_waiting_never_turns_a_refusal_into_an_approval(asked_about, days):
    now, later = (rule_on(asked_about, POLICY, day) for day in (TODAY, TODAY + timedelta(days)))

    assert now.decision == "approved" or later.decision != "approved"


def test_a_business_own_status_words_win_and_spelling_does_not_matter():
    words = StatusWords({Status.DELIVERED: ["Recibido", "wc-completed"]}, "es")

    assert words.meaning("RECIBIDO") is words.meaning("wc_completed") is Status.DELIVERED
    assert words.meaning(" En transito") is Status.SHIPPED
    assert words.meaning("en aduana") is Status.UNKNOWN
    assert words.word(Status.DELIVERED) == "Recibido"
