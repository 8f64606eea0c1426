"""What the delivery ledger carries to an outside system."""

from typing import Annotated, Literal

from pydantic import AfterValidator

from mostrador.domain.base import Facts, Model

DeliveryState = Literal["queued", "sending", "sent", "failed", "unknown"]


class Parcel(Model):
    connector: str
    """Who carries it: `mail`, `whatsapp`, `slack`, or the name of a declared tool."""
    content: Facts


class Mail(Model):
    sender: str
    sender_name: str
    to: str
    subject: Annotated[str, AfterValidator(lambda subject: " ".join(subject.split()))]
    body: str

    def parcel(self) -> Parcel:
        return Parcel(connector="mail", content=self.model_dump())
