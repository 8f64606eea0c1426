"""A sentence that cannot be filled must be found at load, not when a customer waits for it."""

from collections.abc import Collection, Iterator
from functools import lru_cache

from jinja2 import StrictUndefined, TemplateError, meta, nodes

from mostrador.domain.business import Business
from mostrador.domain.catalog import contracts_of
from mostrador.domain.declared.contracts import ORDER_FACTS
from mostrador.domain.names import missing
from mostrador.domain.phrase import Phrase
from mostrador.domain.wording import TEMPLATES, Voice, default_phrase, default_wording

FOR_STAFF = {
    *("customer", "customer_message", "language", "chat_url"),
    *("decided_by", "note", "outcome"),
}
"""What a mail to the team knows beyond the facts of a result."""
TEAM_MAIL = ("mail_subject", "mail_body")
OF_ANY_WRITE = ("action", "confirm", *TEAM_MAIL)
OF_APPROVAL = ("pending_approval", "already_pending", "denied", "expired")
OF_DELIVERY = ("sent", "queued", "failed", "unknown")
# These know no more than their own default says.
FACTLESS = ("not_found", "none", "unavailable")


def wording_faults(business: Business) -> Iterator[str]:
    yield from _answer_faults(business)
    for section, phrases in business.wording.items():
        if section in business.tools:
            yield f"wording.{section}: write these under tools.{section}.wording"
            continue
        yield from missing("wording", [section], default_wording())
        if section != "category":
            yield from missing(f"wording.{section}", phrases, _keys_of(business, section))
        for key in phrases:
            known = facts_of(section, key)
            yield from sentence_faults(business, f"wording.{section}.{key}", section, key, known)


def sentence_faults(
    business: Business, where: str, section: str, key: str, known: Collection[str]
) -> Iterator[str]:
    phrase = Voice(business).phrase(f"{section}.{key}")
    try:
        used = variables_of(business, f"{section}.{key}")
    except TemplateError as error:
        yield f"{where}: {error}"
        return
    yield from missing(where, sorted(used - {"business"}), known or {"business"})
    for template in _templates(phrase):
        yield from missing(where, _settings_in(template), _settings(business))
        if not template.strip() and _is_spoken(section, key):
            yield f"{where}: it is empty, so the customer would not hear what happened"


def variables_of(business: Business | None, key: str, within: tuple[str, ...] = ()) -> set[str]:
    """Those of the sentences that it includes too. Raises TemplateError."""
    if key in within:
        raise TemplateError(f"{key} includes itself")
    section, _, name = key.partition(".")
    phrase = Voice(business).phrase(key) if business else default_phrase(section, name)
    if phrase is None and within and not _falls_back(business, section, name):
        raise TemplateError(f"there is no sentence {key} to say")
    inside = (*within, key)
    return {name for text in _templates(phrase) for name in _variables_in(business, text, inside)}


def always_said(business: Business, key: str) -> set[str]:
    """The variables that each variant names, in both languages."""
    templates = _templates(Voice(business).phrase(key))
    return set.intersection(*(_variables_in(business, text, (key,)) for text in templates))


def _variables_in(business: Business | None, template: str, within: tuple[str, ...]) -> set[str]:
    own, included = _parsed(template)
    found = set(own)
    for other, passes_facts in included:
        theirs = variables_of(business, other, within)
        found |= set() if passes_facts else theirs
    return found


def facts_of(section: str, key: str = "") -> set[str]:
    """What fills a built-in sentence, as far as the default wording shows."""
    if key in FACTLESS or section in ("any_tool", "approval"):
        alike = [key] if key in FACTLESS else default_wording()[section]
        return {name for one in alike for name in variables_of(None, f"{section}.{one}")}
    by_key = {k: variables_of(None, f"{section}.{k}") for k in default_wording().get(section, ())}
    known = {name for names in by_key.values() for name in names} - FOR_STAFF - {"business"}
    known |= ORDER_FACTS if section in ("order", "lookup_order", "cancel_order") else set()
    return known | by_key.get(key, set()) | (FOR_STAFF if key in TEAM_MAIL else set())


def _keys_of(business: Business, section: str) -> set[str]:
    """The sentences that are ever said. Replacing another would silently change nothing."""
    keys = set(default_wording().get(section, ()))
    if contract := contracts_of(business).get(section):
        keys |= {*OF_ANY_WRITE, *OF_DELIVERY} if contract.effect == "write" else {"unavailable"}
        keys |= set(OF_APPROVAL) if contract.approval or contract.child else set()
    return keys


def _answer_faults(business: Business) -> Iterator[str]:
    strict = TEMPLATES.overlay(undefined=StrictUndefined)
    for topic, answer in business.answers.items():
        try:
            variables_of(business, f"answer.{topic}")
            for template in _templates(answer):
                if "{" in template:
                    strict.from_string(template).render(business=business, _voice=Voice(business))
        except (TemplateError, ArithmeticError, LookupError, TypeError, ValueError) as error:
            yield f"answers.{topic}: {error}"


def _templates(phrase: Phrase | None) -> set[str]:
    return {*phrase.variants("es"), *phrase.variants("en")} if phrase else set()


def _is_spoken(section: str, key: str) -> bool:
    default = default_phrase(section, key)
    return default is None or all(_templates(default))


def _falls_back(business: Business | None, section: str, name: str) -> bool:
    is_tool = business is None or section in contracts_of(business)
    return is_tool and name in default_wording()["any_tool"]


@lru_cache(maxsize=2048)
def _parsed(template: str) -> tuple[set[str], list[tuple[str, bool]]]:
    """Its variables, and each `say("key")` with whether it hands over facts of its own."""
    if "{" not in template:
        return set(), []
    tree = TEMPLATES.parse(template)
    included = [
        (str(call.args[0].value), bool(call.kwargs or call.dyn_kwargs))
        for call in tree.find_all(nodes.Call)
        if isinstance(call.node, nodes.Name)
        and call.node.name == "say"
        and call.args
        and isinstance(call.args[0], nodes.Const)
    ]
    return meta.find_undeclared_variables(tree), included


def _settings(business: Business) -> set[str]:
    return {f"business.{name}" for name in dir(business) if not name.startswith(("_", "model_"))}


def _settings_in(template: str) -> list[str]:
    return [
        f"business.{node.attr}"
        for node in TEMPLATES.parse(template).find_all(nodes.Getattr)
        if isinstance(node.node, nodes.Name) and node.node.name == "business"
    ]
