"""Encrypting what goes into histories. Loaded only when MOSTRADOR_PAYLOAD_KEYS is set."""

import hashlib
from base64 import urlsafe_b64encode
from collections.abc import Sequence

from cryptography.fernet import Fernet, InvalidToken, MultiFernet
from temporalio.api.common.v1 import Payload
from temporalio.converter import PayloadCodec

from mostrador.domain.errors import BadInput
from mostrador.settings import SHORTEST_KEY

ENCRYPTED = b"binary/encrypted"


class Encryption(PayloadCodec):
    """The first key encrypts, any of them decrypts, and a plain payload passes as it is."""

    def __init__(self, keys: str) -> None:
        secrets = keys.replace(",", " ").split()
        if min(map(len, secrets), default=0) < SHORTEST_KEY:
            raise BadInput(
                f"Each key in MOSTRADOR_PAYLOAD_KEYS needs at least {SHORTEST_KEY} random "
                "characters, such as the output of `openssl rand -hex 32`."
            )
        digests = (hashlib.sha256(secret.encode()).digest() for secret in secrets)
        self._fernet = MultiFernet([Fernet(urlsafe_b64encode(digest)) for digest in digests])

    async def encode(self, payloads: Sequence[Payload]) -> list[Payload]:
        tokens = (self._fernet.encrypt(payload.SerializeToString()) for payload in payloads)
        return [Payload(metadata={"encoding": ENCRYPTED}, data=token) for token in tokens]

    async def decode(self, payloads: Sequence[Payload]) -> list[Payload]:
        return [self._decrypted(payload) for payload in payloads]

    def _decrypted(self, payload: Payload) -> Payload:
        if payload.metadata.get("encoding") != ENCRYPTED:
            return payload
        try:
            return Payload.FromString(self._fernet.decrypt(payload.data))
        except InvalidToken:
            raise BadInput(
                "No key in MOSTRADOR_PAYLOAD_KEYS opens this history. Add the earlier key again."
            ) from None
