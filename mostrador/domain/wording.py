"""Every sentence that the agent says or mails, filled from facts."""

from collections.abc import Iterable
from datetime import date, datetime, time
from decimal import Decimal
from functools import cache, lru_cache
from pathlib import Path

from babel import dates, lists, numbers
from jinja2 import ChainableUndefined, Template, pass_context
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment

from mostrador.domain.base import Language
from mostrador.domain.business import Business
from mostrador.domain.parcels import Mail
from mostrador.domain.phrase import Phrase
from mostrador.domain.yaml_file import read_yaml

BUSINESSES = Path(__file__).parent.parent / "businesses"
DEFAULTS = BUSINESSES / "defaults"

Wording = dict[str, dict[str, Phrase]]


@cache
def default_wording() -> Wording:
    wording: Wording = {}
    for file in sorted((DEFAULTS / "wording").glob("*.yaml")):
        for section, phrases in read_yaml(file).items():
            wording.setdefault(section, {}).update({k: Phrase(**v) for k, v in phrases.items()})
    return wording


def default_phrase(section: str, name: str) -> Phrase | None:
    return default_wording().get(section, {}).get(name)


class Voice:
    """One business speaking one language. The same seed always picks the same variant."""

    def __init__(self, business: Business, language: Language | None = None, seed: int = 0) -> None:
        self.business, self.language, self._seed = business, language or business.language, seed

    def phrase(self, key: str) -> Phrase | None:
        section, _, name = key.partition(".")
        if tool := self.business.tools.get(section):
            return tool.wording.get(name)
        return (
            (self.business.answers.get(name) if section == "answer" else None)
            or self.business.wording.get(section, {}).get(name)
            or default_phrase(section, name)
        )

    def say(self, key: str, /, **facts: object) -> str:
        section, _, name = key.partition(".")
        tool = self.business.tools.get(section)
        # A write can be known to be done without its answer, which would leave holes.
        unanswered = tool and name == "sent" and not tool.facts.keys() <= facts.keys()
        if (phrase := self.phrase(key)) is None or unanswered:
            phrase, facts = self.phrase(f"any_tool.{name}"), {**facts, "tool": section}
        if phrase is None:
            raise LookupError(f"The wording has no sentence {key}.")
        variants = phrase.variants(self.language)
        return self.fill(variants[self._seed % len(variants)], **facts)

    def fill(self, template: str, /, **facts: object) -> str:
        return _compiled(template).render(facts, business=self.business, _voice=self).strip()

    def mail(self, key: str, to: str, /, **facts: object) -> Mail:
        """From the sentences `KEY_subject` and `KEY_body`."""
        return Mail(
            sender=self.business.mail_from,
            sender_name=self.business.name,
            to=to,
            subject=self.say(f"{key}_subject", **facts),
            body=self.say(f"{key}_body", **facts),
        )

    def word(self, value: object, section: str) -> str:
        """A value's name in this language, such as a status; the value itself if it has none."""
        return self.say(f"{section}.{value}") if self.phrase(f"{section}.{value}") else str(value)

    def money(self, amount: object) -> str:
        # The business's own format in either language: "$" must not turn into "MX$".
        locale = self.business.locale(self.business.language)
        return numbers.format_currency(Decimal(str(amount)), self.business.currency, locale=locale)

    def day(self, value: object) -> str:
        locale = self.business.locale(self.language)
        return dates.format_skeleton("MMMMd", date.fromisoformat(str(value)[:10]), locale=locale)

    def clock(self, value: object) -> str:
        written = str(value)
        if len(written) > len("00:00:00"):
            moment = datetime.fromisoformat(written).astimezone(self.business.time_zone).time()
        else:
            moment = time.fromisoformat(written)
        return dates.format_time(moment, "short", locale=self.business.locale(self.language))

    def listed(self, items: Iterable[object], style: str = "standard") -> str:
        locale = self.business.locale(self.language)
        return lists.format_list([str(item) for item in items], style, locale)  # type: ignore[arg-type]


def _filter(name: str) -> object:
    @pass_context
    def apply(context: Context, value: object, *options: object) -> str:
        return getattr(context["_voice"], name)(value, *options) if value or value == 0 else ""

    return apply


@pass_context
def _say(context: Context, key: str, **facts: object) -> str:
    """Lets one sentence include another, with the same facts."""
    voice: Voice = context["_voice"]
    return voice.say(key, **{**context.get_all(), **facts})


TEMPLATES = ImmutableSandboxedEnvironment(
    undefined=ChainableUndefined, finalize=lambda value: "" if value is None else value
)
TEMPLATES.filters |= {name: _filter(name) for name in ("word", "money", "day", "clock", "listed")}
TEMPLATES.globals = {"say": _say}


@lru_cache(maxsize=2048)
def _compiled(template: str) -> Template:
    return TEMPLATES.from_string(template)
