"""Signed, expiring tokens (JWT, HS256), each good for one audience only."""

from datetime import UTC, datetime, timedelta

import jwt

from mostrador.domain.errors import BadInput

APPROVAL_LINK = "mostrador-approval"
WEB_CHAT = "mostrador-web"
MCP = "mostrador-mcp"


class Expired(BadInput):
    """The token was good once."""


def issue(secret: str, audience: str, subject: str, lifetime: timedelta) -> str:
    claims = {"aud": audience, "sub": subject, "exp": datetime.now(UTC) + lifetime}
    return jwt.encode(claims, secret, "HS256")


def subject_of(secret: str, audience: str, token: str) -> str:
    # Libraries add `iat` unasked, and a signer's clock may be a moment ahead of ours.
    checks: jwt.types.Options = {"require": ["exp", "sub"], "verify_iat": False}
    try:
        return str(jwt.decode(token, secret, ["HS256"], checks, audience=audience)["sub"])
    except jwt.ExpiredSignatureError:
        raise Expired("The token has expired. Ask for a new one.") from None
    except jwt.InvalidTokenError as error:
        raise BadInput(f"The token was not accepted: {error}.") from None
