"""A stand-in for the conversation loop, and what the built-in decider makes of whole chats."""

from dataclasses import replace
from datetime import timedelta
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from mostrador.deciders.builtin import BuiltIn
from mostrador.domain.business_file import load_business
from mostrador.domain.calls import Call, Receipt, Result, ToolCall
from mostrador.domain.catalog import offered_by
from mostrador.domain.decisions import Exchange, Situation
from mostrador.domain.wording import Voice

MODELS = TemporaryDirectory()
ORDERS = [
    {"order_id": "4524", "status": "preparing", "product": "cafetera"},
    {"order_id": "4522", "status": "shipped", "product": "tostador"},
    {"order_id": "4521", "status": "delivered", "product": "licuadora"},
    {"order_id": "4523", "status": "delivered", "product": "audífonos"},
]
REPLACE = "create_replacement_request"


@cache
def trained(name):
    business, decider = load_business(name), BuiltIn(Path(MODELS.name))
    decider.prepare(business)
    return business, decider


def receipt(call, outcome, **facts):
    result = Result.of(outcome, **facts)
    return Receipt(call=ToolCall(**call.model_dump()), result=result, workflow_id="w", run_id="r")


class Chat:
    """Plays the rounds of each message. Writes in doubt, and food orders, wait for a yes."""

    def __init__(self, name="tutienda", orders=ORDERS, without=()):
        self.business, self.decider = trained(str(name))
        self.tools = {k: v for k, v in offered_by(self.business).items() if k not in without}
        self.orders, self.earlier, self.proposed = orders, [], []

    def say(self, text):
        """The last round's calls, each as its tool and the values of its arguments."""
        now = Exchange(text)
        for _ in range(4):
            situation = Situation(self.business, self.tools, "es", now, self.earlier, self.proposed)
            self.decision = self.decider.read(situation)
            receipts = [self._run(call, situation) for call in self.decision.calls]
            now = replace(now, receipts=[*now.receipts, *receipts])
            if self.decision.done:
                break
        assert self.decision.done
        self.earlier = [*self.earlier, now]
        return [(call.tool, *filter(None, call.arguments.values())) for call in self.decision.calls]

    def order(self, text):
        self.say(text)
        (call,) = self.decision.calls
        return [tuple(line.values()) for line in call.arguments["items"]]

    def _run(self, call, situation):
        contract, order_id = self.tools[call.tool], call.arguments.get("order_id")
        if call.arguments.get("what") != "which":
            assert contract.checked(call.arguments, situation.said) == call
        if call.tool == "list_orders":
            return receipt(call, "listed" if self.orders else "none", orders=self.orders)
        if order_id and order_id not in [order["order_id"] for order in self.orders]:
            lookup = Call(tool="lookup_order", arguments={"order_id": order_id})
            return receipt(lookup, "not_found", ok=False)
        if contract.confirm == "always" or (contract.effect == "write" and self.decision.unsure):
            self.proposed = [call]
            return receipt(Call(tool="propose", arguments=call.model_dump()), "confirm")
        return receipt(call, call.arguments.get("what", "found"))


@pytest.mark.parametrize(
    "reply", ["el 4521", "4521", "es el #4521, gracias", "cuarenta y cinco veintiuno"]
)
def test_a_number_completes_the_request_that_lacked_one(reply):
    chat = Chat()
    assert chat.say("llegó roto, quiero otro") == [("ask", "order_id")]
    assert chat.say(reply) == [(REPLACE, "4521")]
    assert not chat.decision.unsure


@pytest.mark.parametrize(
    ("reply", "order_id"),
    [
        ("el de la licuadora", "4521"),
        ("los audifonos", "4523"),
        ("la likuadora", "4521"),
        ("el último", "4524"),
        ("el tercero", "4521"),
        ("the second one", "4522"),
    ],
)
def test_a_product_or_a_place_in_the_list_stands_for_a_number(reply, order_id):
    chat = Chat()
    chat.say("llegó roto, quiero otro")
    assert chat.say(reply) == [(REPLACE, order_id)]
    assert chat.decision.unsure


def test_an_order_is_found_without_asking_where_only_one_fits():
    assert Chat().say("la licuadora llegó rota, quiero otra") == [(REPLACE, "4521")]
    assert Chat().say("quiero cancelar mi pedido") == [("cancel_order", "4524")]
    assert Chat(orders=ORDERS[1:2]).say("¿dónde está mi pedido?") == [("lookup_order", "4522")]
    assert Chat().say("¿dónde está mi pedido?") == [("ask", "order_id")]


def test_a_customer_without_orders_is_not_asked_which():
    assert Chat(orders=[]).say("quiero cancelar mi pedido") == []


def test_where_orders_cannot_be_listed_the_number_is_asked_for():
    assert Chat(without=["list_orders"]).say("llegó roto, quiero otro") == [("ask", "order_id")]


def test_the_same_question_is_not_asked_twice():
    chat = Chat()
    chat.say("llegó roto, quiero otro")
    assert chat.say("el grandote") == [("ask", "clarify")]
    assert chat.say("el 4523") == [(REPLACE, "4523")]


def test_a_request_outlives_a_question_in_between_but_is_then_read_back():
    chat = Chat()
    chat.say("llegó roto, quiero otro")
    assert chat.say("¿cuánto dura la garantía?") == [("answer", "replacement_policy")]
    assert chat.say("4521") == [(REPLACE, "4521")]
    assert chat.decision.unsure


def test_a_number_that_comes_late_or_with_a_no_is_read_back():
    late, reluctant = Chat(), Chat()
    late.say("llegó roto, quiero otro")
    yesterday = {"created_at": late.business.now() - timedelta(days=1)}
    aged = [old.model_copy(update=yesterday) for old in late.earlier[0].receipts]
    late.earlier = [replace(late.earlier[0], receipts=aged)]
    assert late.say("4521") == [(REPLACE, "4521")]
    assert late.decision.unsure
    reluctant.say("llegó roto, quiero otro")
    assert reluctant.say("el 4521 no") != [(REPLACE, "4521")] or reluctant.decision.unsure


def test_a_new_request_is_not_taken_for_the_answer():
    chat = Chat()
    chat.say("llegó roto, quiero otro")
    assert chat.say("¿cuándo llega el 4522?") == [("lookup_order", "4522")]
    assert chat.say("4521") == [("lookup_order", "4521")]


def test_a_mistyped_number_can_be_given_again():
    chat = Chat()
    chat.say("el 4512 llegó roto, quiero un reemplazo")
    assert chat.say("perdón, es el 4521") == [(REPLACE, "4521")]


def test_a_pronoun_means_the_order_just_spoken_of():
    chat = Chat()
    chat.say("¿cómo va el 4522?")
    assert chat.say("cancélalo") == [("cancel_order", "4522")]


def test_a_fault_and_then_a_wish_are_one_request():
    chat = Chat()
    assert chat.say("el 4523 llegó roto") == [("ask", "problem")]
    assert chat.say("quiero otro") == [(REPLACE, "4523")]


def test_a_fault_told_when_asked_brings_an_offer_to_replace():
    chat = Chat()
    chat.say("tengo un problema con el pedido 4521")
    assert chat.say("no prende") == [(REPLACE, "4521")]
    assert chat.decision.unsure


@pytest.mark.parametrize("correction", ["no, el 4523", "no, el de los audífonos"])
def test_a_read_back_is_corrected_by_naming_another_order(correction):
    chat = Chat()
    chat.say("la licuadora llegó rota, quiero otra")
    assert chat.say(correction) == [(REPLACE, "4523")]


def test_a_yes_that_repeats_the_request_is_no_correction():
    chat = Chat()
    chat.say("quiero cancelar mi pedido")
    assert chat.say("sí, cancélalo") == [("ask", "clarify")]


def test_an_order_said_to_be_anothers_is_only_looked_up_unless_it_is_their_own():
    chat = Chat()
    assert chat.say("cancela el 4599, es de mi hermana") == []
    assert [r.key for r in chat.earlier[-1].receipts] == ["lookup_order.not_found"]
    assert Chat().say("cancela el 4524, es de mi hermana") == [("cancel_order", "4524")]


@pytest.mark.parametrize(
    ("reply", "tool"),
    [("lo primero", "cancel_order"), ("2", "lookup_order"), ("cancelar", "cancel_order")],
)
def test_one_of_two_readings_can_be_picked(reply, tool):
    which = Call(
        tool="ask", arguments={"what": "which", "options": ["cancel_order", "lookup_order"]}
    )
    chat = Chat()
    chat.earlier = [Exchange("lo del 4524 ya mejor ahí muere", [receipt(which, "which")])]
    assert chat.say(reply) == [(tool, "4524")]


def test_both_readings_are_named_even_an_owners_own():
    voice = Voice(trained("tutienda")[0], "es")
    sentence = voice.say("ask.which", options=["hand_off.refund", "answer.gift_wrap"])
    assert "hablar con una persona" in sentence
    assert "«gift wrap»" in sentence


PASTOR, HORCHATA = ("taco_pastor", 3), ("horchata", 1)


@pytest.mark.parametrize(
    ("correction", "lines"),
    [
        ("mejor 4", [("taco_pastor", 4), HORCHATA]),
        ("no, que sean cinco", [("taco_pastor", 5), HORCHATA]),
        ("make it 6", [("taco_pastor", 6), HORCHATA]),
        ("mejor 5 tacos", [("taco_pastor", 5), HORCHATA]),
        ("mejor 2 horchatas", [PASTOR, ("horchata", 2)]),
        ("quita la horchata", [PASTOR]),
        ("sin la horchata", [PASTOR]),
        ("ya no quiero el agua", [PASTOR]),
        ("cancela la horchata", [PASTOR]),
        ("solo los tacos", [PASTOR]),
        ("quita uno de pastor", [("taco_pastor", 2), HORCHATA]),
        ("y una coca", [PASTOR, HORCHATA, ("coca_cola", 1)]),
        ("sí, y una coca", [PASTOR, HORCHATA, ("coca_cola", 1)]),
        ("¿me agregas una coca?", [PASTOR, HORCHATA, ("coca_cola", 1)]),
        ("2 más de pastor", [("taco_pastor", 5), HORCHATA]),
        ("otra horchata", [PASTOR, ("horchata", 2)]),
        ("mejor de suadero", [("taco_suadero", 3), HORCHATA]),
        ("cambia la horchata por jamaica", [PASTOR, ("jamaica", 1)]),
        ("en vez de pastor, carnitas", [HORCHATA, ("taco_carnitas", 3)]),
        ("chorizo instead of pastor", [HORCHATA, ("taco_chorizo", 3)]),
        ("sin cebolla", [(*PASTOR, "sin cebolla"), HORCHATA]),
        ("la horchata sin hielo", [PASTOR, (*HORCHATA, "sin hielo")]),
        (
            "los tacos sin cebolla y sin cilantro",
            [(*PASTOR, "sin cebolla y sin cilantro"), HORCHATA],
        ),
    ],
)
def test_a_correction_gives_the_whole_order_again(correction, lines):
    chat = Chat("taqueria")
    chat.say("3 de pastor y una horchata")
    assert chat.order(correction) == lines


def test_checkout_details_add_up_over_messages():
    chat = Chat("taqueria")
    chat.say("quiero 3 de pastor")
    for text in ("a domicilio a la Condesa", "tengo el cupón HOLA10", "usa mis puntos", "mejor 4"):
        chat.say(text)
    assert chat.proposed[0].arguments == {
        "items": [{"item": "taco_pastor", "quantity": 4}],
        "delivery": True,
        "place": "Condesa",
        "coupon": "HOLA10",
        "use_points": True,
    }
    chat.say("mejor paso a recogerlo")
    assert not chat.proposed[0].arguments.keys() & {"delivery", "place"}


@pytest.mark.parametrize(
    ("question", "call"),
    [
        ("¿a qué hora cierran?", ("check_hours",)),
        ("¿cuánto cuesta la coca?", ("check_menu", "coca_cola")),
        ("tienen jamaica", ("check_menu", "jamaica")),
        ("¿aceptan tarjeta?", ("answer", "payment")),
        ("¿llegan a la Condesa?", ("check_delivery", "Condesa")),
    ],
)
def test_a_question_before_the_yes_is_answered_and_changes_nothing(question, call):
    chat = Chat("taqueria")
    chat.say("3 de pastor y una horchata")
    assert chat.say(question) == [call]


def quoted(chat, outcome, **facts):
    """Makes the last order's pricing turn out so."""
    quote = Call(tool="quote_order", arguments=chat.proposed[0].arguments)
    receipts = [receipt(quote, outcome, ok=outcome == "quoted", **facts)]
    if outcome == "quoted":
        receipts += chat.earlier[-1].receipts
    else:
        chat.proposed = []
    chat.earlier[-1] = replace(chat.earlier[-1], receipts=receipts)


@pytest.mark.parametrize(
    ("reply", "lines"),
    [
        ("entonces de suadero", [PASTOR, ("taco_suadero", 2)]),
        ("mejor 5 de pastor", [("taco_pastor", 5)]),
        ("y una coca", [PASTOR, ("coca_cola", 1)]),
    ],
)
def test_another_dish_takes_the_place_of_one_that_is_sold_out(reply, lines):
    chat = Chat("taqueria")
    chat.say("2 de barbacoa y 3 de pastor")
    quoted(chat, "quoted", short=[{"item": "taco_barbacoa", "left": 0}])
    assert chat.order(reply) == lines


@pytest.mark.parametrize("address", ["Orizaba 21, Roma", "calle Jalapa 140, col. Roma Norte"])
def test_an_address_completes_the_order_that_lacked_one(address):
    chat = Chat("taqueria")
    chat.say("3 de pastor a domicilio")
    quoted(chat, "needs_place")
    assert chat.order(address) == [PASTOR]
    assert chat.proposed[0].arguments["place"] == address
    assert chat.order("Tonalá 8, Roma Sur") == [PASTOR]
    assert chat.proposed[0].arguments["place"] == "Tonalá 8, Roma Sur"


def test_calling_off_an_unconfirmed_order_never_cancels_an_earlier_one():
    chat = Chat("taqueria")
    chat.say("3 de pastor")
    assert chat.say("cancela mi pedido") == [("ask", "clarify")]


def test_a_vague_order_keeps_its_count_until_the_dish_is_named():
    chat = Chat("taqueria")
    assert chat.say("quiero 4 tacos y una coca") == [("check_menu", "tacos"), ("ask", "items")]
    assert chat.order("de suadero") == [("coca_cola", 1), ("taco_suadero", 4)]


def test_a_count_after_a_question_about_a_dish_orders_that_dish():
    chat = Chat("taqueria")
    chat.say("¿tienen de suadero?")
    assert chat.order("dame 3") == [("taco_suadero", 3)]


def test_a_fragment_goes_on_with_the_last_question():
    chat = Chat("taqueria")
    chat.say("¿a qué hora abren el domingo?")
    assert chat.say("¿y el sábado?") == [("check_hours", "saturday")]
    chat.say("¿tienen servicio a domicilio?")
    assert chat.say("Roma Sur") == [("check_delivery", "Roma Sur")]
