"""What code reads by itself: phones, a yes or a no, quotations and the language."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mostrador.domain.consent import Consent, consent_in
from mostrador.domain.phones import normalised
from mostrador.domain.text import fold, language_of, quoted, storable

YES, NO = Consent(agrees=True, alone=True), Consent(agrees=False, alone=True)


@given(
    st.from_regex(r"[2-9][0-9]{9}", fullmatch=True),
    st.sampled_from(["", "+52", "52", "+521", "521", "0052", "+52 1"]),
    st.sampled_from(["", " ", "-", "."]),
)
def test_every_spelling_of_a_mexican_phone_is_one_phone(number, prefix, gap):
    written = gap.join([prefix, number[:2], number[2:6], number[6:]])

    assert normalised(written, "MX") == f"+52{number}"


@given(st.text(max_size=40) | st.from_regex(r"\+?[0-9 ()-]{5,20}", fullmatch=True))
def test_normalising_twice_changes_nothing(written):
    if phone := normalised(written, "MX"):
        assert normalised(phone, "US") == phone


@pytest.mark.parametrize(
    ("one", "other"),
    [("+5491112345678", "+54 11 1234-5678"), ("+551187654321", "+55 11 98765-4321")],
)
def test_whatsapps_spellings_abroad_are_the_same_customer(one, other):
    assert normalised(one, "MX") == normalised(other, "MX") is not None


@pytest.mark.parametrize("written", ["", "8811 2299", "call me", "1-800-FLOWERS", "+" + "9" * 20])
def test_what_is_not_a_whole_phone_is_nobody(written):
    assert normalised(written, "MX") is None


@pytest.mark.parametrize(
    ("text", "consent"),
    [
        *((text, YES) for text in ["Sí", "siii porfa", "👍", "va, gracias", "Yes please!", "ok"]),
        *((text, NO) for text in ["no", "No, gracias", "mejor no", "olvídalo", "never mind"]),
        ("Sí, ¿y a qué hora cierran?", Consent(agrees=True, alone=False)),
        ("No, ¿cuánto cuesta el envío?", Consent(agrees=False, alone=False)),
        ("no no, no lo canceles", Consent(agrees=False, alone=False)),
        ("si llega roto, ¿lo cambian?", None),
        ("sí, pero sin cebolla", None),
        ("sí, no, espera", None),
        *((f"ok, {rest}", None) for rest in ["déjame pensarlo", "olvídalo", "¿y con envío?"]),
        *((text, None) for text in ["sí, luego te confirmo", "Yes. Hold on", "ok ❌", "sí 👎"]),
        ("Yeah, go ahead", YES),
        ("nah", NO),
        ("no llegó", None),
        ("claro que no", None),
        ("¿sí?", None),
        ("gracias", None),
    ],
)
def test_only_a_plain_yes_is_a_yes(text, consent):
    assert consent_in(text) == consent


@given(st.text(max_size=60), st.text(max_size=200))
def test_a_quotation_is_always_the_customers_own_text(phrase, said):
    assert len(fold(said)) == len(said)
    assert (quoted(phrase, said) or "") in said


def test_a_quotation_is_whole_words_in_any_case():
    assert quoted("sin cebolla", "2 de pastor SIN  Cebólla!") == "SIN  Cebólla"
    assert quoted("452", "pedido 4521") is None


@given(st.text(st.characters(), max_size=50))
def test_any_text_can_be_stored_and_read_for_consent(text):
    assert b"\0" not in storable(text).encode()
    assert consent_in(storable(text)) in (None, *(Consent(a, b) for a in (0, 1) for b in (0, 1)))


def test_a_message_that_shows_no_language_keeps_the_conversations():
    assert [language_of("4521", kept) for kept in ("es", "en")] == ["es", "en"]
    assert language_of("where is my order?", "es") == "en"
    assert language_of("¿y mi pedido?", "en") == "es"
