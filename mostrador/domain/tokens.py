"""Signed, expiring tokens (JWT, HS256), each good for one audience only."""

from datetime import UTC, datetime, timedelta

import jwt

from mostrador.domain.errors import BadInput

APPROVAL_LINK = "mostrador-approval"


def issue(secret: str, audience: str, subject: str, lifetime: timedelta) -> str:
    claims = {"aud": audience, "sub": subject, "exp": datetime.now(UTC) + lifetime}
    return jwt.encode(claims, secret, "HS256")


def subject_of(secret: str, audience: str, token: str) -> str:
    try:
        required: jwt.types.Options = {"require": ["exp", "sub"]}
        return str(jwt.decode(token, secret, ["HS256"], required, audience=audience)["sub"])
    except jwt.InvalidTokenError as error:
        raise BadInput(f"The token was not accepted: {error}.") from None
