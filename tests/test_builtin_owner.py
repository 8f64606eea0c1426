"""What an owner can teach the built-in decider, and how its training is kept."""

import json
import shutil
import subprocess
import sys
from datetime import timedelta

import pytest

from mostrador.deciders.builtin import BuiltIn, example_files
from mostrador.deciders.builtin.examples import examples_of
from mostrador.domain.business_file import load_business
from mostrador.domain.errors import BadInput
from tests.test_builtin_chat import MODELS, Chat, trained

SHOP = {
    "id": "bicis",
    "name": "Bicis Lola",
    "language": "es",
    "region": "MX",
    "currency": "MXN",
    "time_zone": "America/Mexico_City",
    "mail_from": "agente@bicis.example",
    "recipients": {"team": "equipo@bicis.example"},
    "specialists": {"support": {"tools": ["lookup_order", "cancel_order"]}},
}


def declared(description, arguments, method="POST"):
    url = "https://api.bicis.example/" + "/".join(f"{{{{ {name} }}}}" for name in arguments)
    said = {"es": url}
    wording = {"found": said} if method == "GET" else {"action": said, "sent": said}
    http = {"method": method, "url": url}
    tool = {"description": description, "arguments": arguments, "http": http, "wording": wording}
    return tool | {"public": True} | ({"facts": ["stock"]} if method == "GET" else {})


TOOLS = {
    "mover_entrega": declared(
        "Change an order's address.", {"order_id": "order_id", "address": "words"}
    ),
    "book_service": declared(
        "Book the workshop.", {"day": "date", "parts": ["frenos", "llantas"], "bikes": "integer"}
    ),
    "existencias": declared("Whether a product is in stock.", {"product": "words"}, "GET"),
}
OWN = {
    "tools": TOOLS,
    "specialists": {"support": {"tools": ["lookup_order", "cancel_order", *TOOLS]}},
    "answers": {
        "envios": {"es": "Enviamos a todo el país en 3 días."},
        "rentals": {"about": "renting a bike", "es": "Rentamos bicicletas por día."},
        "rodadas": {"es": "Salimos en grupo cada domingo."},
    },
    "examples": {
        "mover_entrega": [
            "cambien la dirección del pedido 1001 a Pino 4",
            "me mudé, mándenlo a otro domicilio",
            "quiero que el 1002 llegue a otra dirección",
        ],
        "book_service": [
            "quiero una cita en el taller",
            "agéndame servicio de frenos el lunes para 2 bicis",
            "puedo llevar mi bici a mantenimiento mañana?",
        ],
        "existencias": ["tienen cascos?", "hay candados en existencia", "les quedan guantes"],
        "answer.envios": ["hacen envíos?", "cuánto cuesta el envío"],
    },
}


def folder_with(tmp_path, settings=None, **files):
    (tmp_path / "business.yaml").write_text(json.dumps(SHOP | (settings or {})))
    (tmp_path / "examples").mkdir(exist_ok=True)
    for name, content in files.items():
        (tmp_path / "examples" / name).write_bytes(content)
    return tmp_path


@pytest.fixture(scope="module")
def bikes(tmp_path_factory):
    return folder_with(tmp_path_factory.mktemp("bikes"), OWN)


@pytest.mark.parametrize(
    ("text", "call"),
    [
        ("¿dónde viene mi pedido W2611340?", ("lookup_order", "W2611340")),
        ("cancela el #1001", ("cancel_order", "1001")),
        ("el 1001 llegó roto, quiero un reemplazo", ("answer", "unsupported")),
        ("¿aceptan tarjeta?", ("answer", "unsupported")),
        ("¿mandan a Mérida? ¿cuánto sale el envío?", ("answer", "envios")),
        ("which courier do you ship with?", ("answer", "envios")),
        ("¿rentan bicicletas?", ("answer", "rentals")),
        ("can I rent a bike", ("answer", "rentals")),
        ("¿cuándo son las rodadas?", ("answer", "rodadas")),
        ("¿tienen timbres?", ("existencias", "timbres")),
        ("¿hay cascos en existencia?", ("existencias", "cascos")),
        (
            "cambia la dirección del pedido 1003 a Av. Juárez 80, por favor",
            ("mover_entrega", "1003", "Av. Juárez 80"),
        ),
        ("¿quién ganó el partido?", ("answer", "unsupported")),
    ],
)
def test_a_handful_of_lines_holds_its_own_beside_the_defaults(bikes, text, call):
    assert Chat(bikes, orders=[{"order_id": "1003"}]).say(text) == [call]


def test_a_tools_missing_arguments_are_asked_for_and_can_be_corrected(bikes):
    chat = Chat(bikes)
    today = chat.business.today()
    assert chat.say("necesito cita en el taller para 2 bicis") == [("ask", "clarify")]
    tomorrow = str(today + timedelta(1))
    assert chat.say("mañana, son los frenos") == [("book_service", tomorrow, "frenos", 2)]
    assert chat.decision.unsure
    assert chat.say("mejor 3") == [("book_service", tomorrow, "frenos", 3)]
    assert chat.say("no, el 15/3/2031") == [("book_service", "2031-03-15", "frenos", 3)]


def test_an_added_line_is_learned(tmp_path):
    slang = "ahí muere lo del 4524"
    assert Chat().say(slang) != [("cancel_order", "4524")]
    folder_with(tmp_path, **{"cancel_order.txt": b"ahi muere con el pedido 1001\n"})
    assert Chat(tmp_path).say(slang) == [("cancel_order", "4524")]


@pytest.mark.parametrize(
    ("name", "encoding", "line_end"),
    [
        ("cancel_order.txt", "utf-8", "\n"),
        ("Cancel_Order.TXT", "utf-8-sig", "\r\n"),
        ("cancel_order.txt.txt", "utf-16", "\r\n"),
        ("cancel_order", "cp1252", "\r"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, name, encoding, line_end):
    lines = ["# Cancelaciones", "", "  anúlalo mañana ", "#1001 ya no, ¿sí?"]
    files = {name: line_end.join(lines).encode(encoding), ".DS_Store": b"\0\1"}
    examples = examples_of(load_business(str(folder_with(tmp_path, **files))))
    own = [(example.label, example.text) for example in examples if example.own]
    assert own == [("cancel_order", "anúlalo mañana"), ("cancel_order", "#1001 ya no, ¿sí?")]


@pytest.mark.parametrize(
    ("settings", "files", "cause"),
    [
        ({}, {"cancel_ordr.txt": b"x"}, r"cancel_ordr\.txt.*try cancel_order"),
        ({"examples": {"answer.nope": ["x"]}}, {}, r"examples\.answer\.nope: .*no label"),
        ({}, {"cancel_order.txt": b"x" * 1_000_001}, "larger than the limit"),
    ],
)
def test_a_bad_file_of_examples_is_named(tmp_path, settings, files, cause):
    business = load_business(str(folder_with(tmp_path, settings, **files)))
    with pytest.raises(BadInput, match=cause):
        BuiltIn(tmp_path / "cache").prepare(business)


def test_the_files_to_watch_include_the_owners(tmp_path):
    business = load_business(str(folder_with(tmp_path, **{"cancel_order.txt": b"x"})))
    assert tmp_path / "examples" / "cancel_order.txt" in example_files(business)


def test_a_model_is_trained_again_only_if_its_file_is_damaged(tmp_path):
    business, _ = trained("tutienda")
    shutil.copytree(MODELS.name, tmp_path, dirs_exist_ok=True)
    written = {model: model.stat().st_mtime_ns for model in tmp_path.glob("*.npz")}
    BuiltIn(tmp_path).prepare(load_business("tutienda"))
    assert {model: model.stat().st_mtime_ns for model in tmp_path.glob("*.npz")} == written
    for model in written:
        model.write_bytes(model.read_bytes()[:1000])
    BuiltIn(tmp_path).prepare(business)
    assert sum(model.stat().st_size > 1000 for model in written) == 1


def test_the_process_that_reads_never_loads_scikit_learn():
    script = f"""
import sys, pathlib
from mostrador.deciders.builtin import BuiltIn
from mostrador.domain.business_file import load_business
BuiltIn(pathlib.Path({MODELS.name!r})).prepare(load_business("tutienda"))
sys.exit("sklearn" in sys.modules or "scipy" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
