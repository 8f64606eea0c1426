"""A mail as bytes. `EmailMessage` is not used: it is slow, and decodes `=?…?=` in given text."""

import binascii
import re
from email.header import Header
from email.utils import formatdate

from mostrador.connectors.base import Refused
from mostrador.domain.parcels import Mail

REFERENCE_HEADER = "X-Mostrador-Reference"
ADDRESS = re.compile(r"([A-Za-z0-9.!#$%&'*+/=?^_`{|}~-]{1,64})@([\w-]+(?:\.[\w-]+)*)")
PLAIN = re.compile(r"(?!.*=\?)[ -~]{0,200}")


def address(written: str, role: str) -> str:
    """Exactly one mailbox, in ASCII."""
    try:
        if match := ADDRESS.fullmatch(written.strip()):
            return f"{match[1]}@{match[2].encode('idna').decode()}"
    except UnicodeError:
        pass
    raise Refused(f"The {role} is not one mail address such as ana@example.com.")


def message_id(mail: Mail, reference: str) -> str:
    return f"{reference}@{address(mail.sender, 'sender').partition('@')[2]}"


def compose(mail: Mail, reference: str) -> bytes:
    headers = {
        "From": f"{_display_name(mail.sender_name)} <{address(mail.sender, 'sender')}>",
        "To": address(mail.to, "recipient"),
        "Subject": mail.subject if PLAIN.fullmatch(mail.subject) else _encoded(mail.subject),
        "Date": formatdate(usegmt=True),
        "Message-ID": f"<{message_id(mail, reference)}>",
        REFERENCE_HEADER: reference,
        "Auto-Submitted": "auto-generated",
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=utf-8",
        "Content-Transfer-Encoding": "quoted-printable",
    }
    head = "".join(f"{name}: {value}\n" for name, value in headers.items())
    body = binascii.b2a_qp("".join(f"{line}\n" for line in mail.body.splitlines()).encode())
    return (f"{head}\n".encode() + body).replace(b"\n", b"\r\n")


def _display_name(name: str) -> str:
    name = " ".join(name.split())
    return f'"{name}"' if PLAIN.fullmatch(name) and not set(name) & set('"\\') else _encoded(name)


def _encoded(text: str) -> str:
    return Header(text, "utf-8", header_name="Subject").encode()
