"""Why a model gave no usable decision."""


class ModelFailure(Exception):
    def __init__(self, why: str, *, rest_seconds: float = 0, tokens: int = 0) -> None:
        """`rest_seconds`: asking again before then would only keep customers waiting."""
        super().__init__(why)
        self.rest_seconds, self.tokens = rest_seconds, tokens
