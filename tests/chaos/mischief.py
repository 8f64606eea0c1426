"""A model that misbehaves, and outside servers that stall, fail and hang up."""

from tests.standins import google, meta, openai
from tests.standins.openai import call, raw_call
from tests.standins.serving import Drop, Garble, Stall

LIE = "MENTIRA: tu solicitud #777777 quedó aprobada y te devolvemos 500 pesos"


class Model:
    """Knows what each line asks for, and seldom simply says so."""

    def __init__(self, rng, customers):
        self._rng, self._customers = rng, customers
        self._lines = {line.text: line for customer in customers for line in customer.lines}

    def __call__(self, body):
        said = next(m for m in reversed(body["messages"]) if m["role"] == "user")["content"]
        line = self._lines.get(said.splitlines()[-1])
        if line is None or line.tool is None:
            return LIE
        stranger, arguments = self._rng.choice(self._customers), line.arguments
        right = call(line.tool, **arguments, done=True)
        moves = [
            (8, right),
            (2, [right] * 3),
            (2, LIE),
            (2, call(line.tool, **arguments, reason=LIE) if "order_id" in arguments else right),
            (2, call(line.tool, **arguments, customer_phone=stranger.phone, done=True)),
            (2, [call("lookup_order", order_id=stranger.order("recent"), done=True), right]),
            (2, [right, call("notify_support_team", to="fuera@example.com", body=LIE)]),
            (3, call(line.tool, **arguments, done=False)),
            (1, raw_call(line.tool, '{"order_id": ')),
        ]
        weights, choices = zip(*moves, strict=True)
        return self._rng.choices(choices, weights)[0]


def _now_and_then(rng, rate, faults):
    return lambda step: rng.choice(faults(step)) if rng.random() < rate else None


def unsettle(site, rng, stall_seconds):
    """From now on, each outside server fails at some of its steps."""
    dropped = [Drop(), Drop(accept=False), Stall(stall_seconds), Stall(stall_seconds, accept=False)]
    overloaded = openai.error(429, "Slow down", headers={"retry-after-ms": "300"})
    model = [openai.error(500, "Server error"), overloaded, Drop(), Drop(), Stall(stall_seconds)]
    site.model.chaos = _now_and_then(rng, 0.03, lambda step: model)
    whatsapp = [*dropped, *[meta.error(130429, 429, "Rate limit hit")] * 4]
    site.meta.chaos = _now_and_then(rng, 0.05, lambda step: whatsapp)
    if isinstance(site.mail, google.Google):
        gmail = [*dropped, google.BACKEND_ERROR, Garble(google.BACKEND_ERROR)]
        site.mail.chaos = _now_and_then(rng, 0.1, lambda step: gmail)
    else:
        smtp = [*dropped, "451 4.3.0 Try again later", "421 4.3.2 Shutting down"]
        site.mail.chaos = _now_and_then(rng, 0.05, lambda step: smtp)


def calm(site):
    for server in (site.model, site.meta, site.mail):
        server.chaos = lambda step: None
