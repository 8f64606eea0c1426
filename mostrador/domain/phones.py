"""One spelling per phone, so that a customer is the same person on every channel."""

import re
from contextlib import suppress

import phonenumbers

from mostrador.domain.errors import BadInput

# WhatsApp and older records spell these mobiles differently from how people dial them.
RESPELLINGS = (
    (re.compile(r"^\+521(\d{10})$"), r"+52\1"),
    (re.compile(r"^\+549(\d{10})$"), r"+54\1"),
    (re.compile(r"^\+55(\d\d)([6-9]\d{7})$"), r"+55\g<1>9\2"),
)


def normalised(written: str, region: str) -> str | None:
    """The E.164 form, or None where this cannot be a whole phone number."""
    if not re.fullmatch(r"[+\d\s().\-/]{7,30}", written):
        return None
    digits = re.sub(r"\D", "", written)
    readings = [f"+{digits}"] if "+" in written else [digits, f"+{digits}"]
    for reading in readings:
        with suppress(phonenumbers.NumberParseException):
            number = phonenumbers.parse(_respelled(reading), region)
            verdict = phonenumbers.is_possible_number_with_reason(number)
            if verdict == phonenumbers.ValidationResult.IS_POSSIBLE:
                e164 = phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.E164)
                return _respelled(e164)
    return None


def parse_phone(written: str, region: str) -> str:
    if phone := normalised(written, region):
        return phone
    raise BadInput(
        f"{written[:40]!r} is not a phone number. Write it whole, such as +52 55 8811 2299."
    )


def _respelled(phone: str) -> str:
    for pattern, replacement in RESPELLINGS:
        phone = pattern.sub(replacement, phone)
    return phone
