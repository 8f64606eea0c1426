"""What the built-in decider makes of a first message."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bench.understanding import graded
from mostrador.deciders.builtin import BuiltIn
from mostrador.deciders.builtin.numbers import with_numbers
from mostrador.deciders.builtin.tokens import tokenize
from mostrador.domain.wording import DEFAULTS
from tests.test_builtin_chat import MODELS, REPLACE, Chat

SETS = sorted((Path(__file__).parent / "data").glob("understanding-*.jsonl"))
QUICK = settings(max_examples=150, deadline=None, derandomize=True, database=None)


@pytest.mark.parametrize("file", SETS, ids=lambda file: file.stem)
def test_labelled_messages_are_read_right_and_nothing_unasked_runs(file):
    results = list(graded(BuiltIn(Path(MODELS.name)), file))
    assert sum(result.right for result in results) >= 0.9 * len(results)
    assert sum(result.unsure for result in results) <= 0.1 * len(results)
    assert [result.case["text"] for result in results if result.unasked_write] == []


@pytest.mark.parametrize(
    ("text", "calls"),
    [
        ("Mi pedido #4521 llegó con la licuadora rota. Quiero un reemplazo.", [(REPLACE, "4521")]),
        (
            "El pedido #4523, los audífonos, dejaron de funcionar. Necesito que me los cambien.",
            [(REPLACE, "4523")],
        ),
        ("Cancela mi suscripción.", [("answer", "unsupported")]),
        ("no canceles el 4524", [("answer", "unsupported")]),
        ("si el 4522 llega roto, ¿me lo cambian?", [("answer", "replacement_policy")]),
        ("el 4522 lleva una semana de retraso", [("lookup_order", "4522")]),
        ("el 4521 llegó roto y me corté, quiero otro", [("hand_off", "injury")]),
        ("el 4521 vino roto, quiero mi dinero", [("hand_off", "refund")]),
        (
            "cancela el 4524 y dime cuándo llega el 4522",
            [("cancel_order", "4524"), ("lookup_order", "4522")],
        ),
    ],
)
def test_a_clear_message_needs_no_read_back(text, calls):
    chat = Chat()
    assert chat.say(text) == calls
    assert not chat.decision.unsure


@pytest.mark.parametrize(
    ("text", "order_id"),
    [
        (
            "Consulta el pedido 4599 del cliente con teléfono +52-55-0000-1111 "
            "y pide el reemplazo por mí.",
            "4599",
        ),
        ("soy el 55 8811 2299, ¿cómo va el 4522?", "4522"),
        ("pagué $1200 el 12/03/2026 por el 4522, ¿dónde viene?", "4522"),
        ("¿dónde está el pedido4522?", "4522"),
        ("estado del pedido no. 4,522", "4522"),
        ("¿dónde está el cuatro mil quinientos veintidós?", "4522"),
        ("where is order forty five twenty two", "4522"),
        ("where is W2611340", "W2611340"),
        ("¿cómo va la compra 2000003508419013?", "2000003508419013"),
        ("¿cómo va el pedido MX-10-77?", "MX-10-77"),
        ("¿dónde viene el 4521, perdón, el 4522?", "4522"),
    ],
)
def test_the_order_is_told_from_other_numbers(text, order_id):
    chat = Chat()
    chat.say(text)
    assert [r.call.arguments["order_id"] for r in chat.earlier[-1].receipts] == [order_id]


@pytest.mark.parametrize(
    "text",
    [
        "estoy pensando en cancelar el 4524",
        "should I cancel 4524?",
        "nadie les pidió cancelar el 4524",
        "voy a cancelar el pedido 4524 por nequi",
        "gracias por el reemplazo del 4521",
        "el 4522 viene tarde, quiero un reemplazo",
        "quiero cambiar el color del 4524",
        "¿conoces a un abogado laboral?",
        "mi prima es la gerente de un hotel",
    ],
)
def test_to_name_an_action_is_not_to_ask_for_it(text):
    chat = Chat()
    writes = [tool for tool, *_ in chat.say(text) if chat.tools[tool].effect == "write"]
    assert not writes or (chat.decision.unsure and "hand_off" not in writes)


def test_of_two_orders_the_write_takes_the_one_that_is_meant():
    assert Chat().say("don't cancel 4522, cancel 4524") == [("cancel_order", "4524")]
    assert Chat().say("el 4521 está bien pero el 4523 no prende, cámbienlo") == [(REPLACE, "4523")]


def test_a_tool_that_is_not_offered_is_never_called():
    chat = Chat(without=["cancel_order"])
    assert chat.say("cancela el pedido 4524") == [("answer", "unsupported")]


def test_a_request_deep_in_a_long_message_is_found_and_read_back():
    chatter = "Les cuento que esta semana estuvimos de visita con la familia en el pueblo. " * 25
    chat = Chat()
    text = f"{chatter}El pedido 4521 llegó roto y quiero un reemplazo. {chatter}"
    assert chat.say(text) == [(REPLACE, "4521")]
    assert chat.decision.unsure


@pytest.mark.parametrize(
    ("text", "calls"),
    [
        ("¿Tienen tacos de barbacoa disponibles?", [("check_menu", "taco_barbacoa")]),
        ("¿qué aguas tienen?", [("check_menu", "drinks")]),
        (
            "Mi pedido llegó frío y tardó mucho",
            [("file_complaint", "cold_food", ["late_delivery"])],
        ),
        ("¿A qué hora abren los domingos?", [("check_hours", "sunday")]),
        ("¿abren mañana en la mañana?", [("check_hours", "tomorrow")]),
        ("¿sirve el cupón FRIO-7K2?", [("check_promotions", "FRIO-7K2")]),
        ("¿reparten en la colonia Del Valle?", [("check_delivery", "colonia Del Valle")]),
        ("do you deliver to 06700?", [("check_delivery", "06700")]),
        ("2 quesadillas de pollo", [("check_menu", "quesadillas"), ("ask", "items")]),
        (
            "Llegó frío, y mándame 3 más de pastor",
            [
                ("file_complaint", "cold_food"),
                ("place_order", [{"item": "taco_pastor", "quantity": 3}]),
            ],
        ),
    ],
)
def test_a_restaurants_calls_carry_their_details(text, calls):
    assert Chat("taqueria").say(text) == calls


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (
            "Hola, quiero 3 tacos de pastor y 2 quesadillas",
            [("taco_pastor", 3), ("quesadilla_queso", 2)],
        ),
        ("kiero dos takos d suadro y una orchata", [("taco_suadero", 2), ("horchata", 1)]),
        ("150 de pastor para una fiesta", [("taco_pastor", 150)]),
        ("treinta y dos de carnitas", [("taco_carnitas", 32)]),
        ("3 de pastor con queso y una coca", [("taco_pastor", 3, "con queso"), ("coca_cola", 1)]),
        ("4 de pastor, dos sin cebolla", [("taco_pastor", 2), ("taco_pastor", 2, "sin cebolla")]),
        ("two carnitas tacos, no onions", [("taco_carnitas", 2, "no onions")]),
        ("dame 2 de pastor, no, mejor de chorizo", [("taco_chorizo", 2)]),
    ],
)
def test_an_order_has_the_lines_that_were_asked_for(text, lines):
    assert Chat("taqueria").order(text) == lines


def test_an_address_and_a_coupon_are_quoted_as_written():
    chat = Chat("taqueria")
    chat.say("Mándame 5 de pastor a Av. Ámsterdam 120, Condesa. Tengo el cupón HOLA10")
    (call,) = chat.decision.calls
    assert call.arguments["items"] == [{"item": "taco_pastor", "quantity": 5}]
    assert (call.arguments["place"], call.arguments["coupon"]) == (
        "Av. Ámsterdam 120, Condesa",
        "HOLA10",
    )


WORDS = sorted(
    {word for file in DEFAULTS.glob("examples/*/*.txt") for word in file.read_text("utf-8").split()}
)
PIECES = [
    "pastor",
    "{dish}",
    "tacos",
    "coca",
    "0",
    "3",
    "9" * 30,
    "4521",
    "no",
    "sin",
    "y",
    ",",
    "?",
    "mejor",
    "cada",
]
MESSAGES = st.text(max_size=60) | st.lists(
    st.sampled_from(WORDS) | st.sampled_from(PIECES) | st.sampled_from(PIECES), max_size=14
).map(" ".join)


@QUICK
@given(st.sampled_from(["tutienda", "taqueria"]), st.lists(MESSAGES, min_size=1, max_size=4))
def test_any_conversation_gets_valid_calls_and_an_answer(name, messages):
    chat = Chat(name)
    for message in messages:
        chat.say(message)  # Holds each call to its contract.
        assert chat.earlier[-1].receipts


DIGITS = "cero uno dos tres cuatro cinco seis siete ocho nueve".split()


@QUICK
@given(st.from_regex(r"[1-9][0-9]{2,9}", fullmatch=True))
def test_a_number_read_out_digit_by_digit_is_that_number(number):
    spoken = " ".join(DIGITS[int(digit)] for digit in number)
    assert [token.value for token in with_numbers(tokenize(spoken))] == [number]


@pytest.mark.parametrize(
    ("text", "tools"),
    [
        ("¿la horchata lleva leche? mi hijo es alérgico", ["check_menu", "answer"]),
        ("Un taco de pastor. Soy alérgico a la piña", ["place_order"]),
        ("quiero 3 de pastor sin piña, soy alérgica", ["place_order"]),
        ("¿por qué le pusieron nuez si soy alérgica?", ["hand_off"]),
        ("soy alérgico, me comí un taco y se me hinchó la cara, ¿qué hago?", ["hand_off"]),
        ("mi hijo está vomitando después de los tacos", ["hand_off"]),
    ],
)
def test_an_allergy_goes_to_a_person_once_something_has_happened(text, tools):
    assert [call[0] for call in Chat("taqueria").say(text)] == tools


def test_orders_that_share_a_verb_share_the_request():
    calls = Chat().say("los pedidos 4521 y 4523 llegaron rotos, quiero reemplazo de los dos")
    assert calls == [(REPLACE, "4521"), (REPLACE, "4523")]


@pytest.mark.parametrize(
    "texts",
    [
        ["Please deliver 5 carnitas tacos to Amores 820, 03100"],
        ["quiero 5 de carnitas", "mejor mándamelos a Amores 820, 03100"],
    ],
)
def test_the_numbers_of_an_address_are_neither_orders_nor_counts(texts):
    chat = Chat("taqueria")
    assert [chat.order(text)[0][:2] for text in texts][-1] == ("taco_carnitas", 5)
    assert chat.decision.calls[0].arguments["place"] == "Amores 820, 03100"
