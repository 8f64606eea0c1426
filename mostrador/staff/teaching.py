"""Staff teach the agent from what it missed: an example of what it knows, or a new answer."""

import re

from mostrador.client import Client
from mostrador.domain.base import Facts, Language
from mostrador.domain.business import Business
from mostrador.domain.catalog import offered_by
from mostrador.domain.labels import labels_of
from mostrador.domain.text import fold
from mostrador.domain.wording import Voice
from mostrador.staff.refusal import Refusal, tidied

EXAMPLE_LENGTH, TITLE_LENGTH, ANSWER_LENGTH = 500, 40, 1500


def labels(business: Business) -> list[str]:
    """Where a tool has choices, one of them must be named."""
    known = labels_of(offered_by(business))
    return sorted(known - {label.partition(".")[0] for label in known if "." in label})


async def add_example(client: Client, label: str, example: str) -> None:
    if label not in labels(await client.business.get()):
        raise Refusal("no_label")
    await client.business.edit({"examples": {label: [_one_line(example, EXAMPLE_LENGTH)]}})


async def add_answer(client: Client, title: str, texts: dict[Language, str], example: str) -> None:
    title = _one_line(title, TITLE_LENGTH)
    topic = "_".join(re.findall(r"[a-z0-9]+", fold(title))).lstrip("0123456789_")
    if not topic:
        raise Refusal("no_title")
    if Voice(await client.business.get()).phrase(label := f"answer.{topic}"):
        raise Refusal("title_taken", title=title)
    tidy = {
        language: tidied(text, ANSWER_LENGTH, optional=True) for language, text in texts.items()
    }
    if not (answer := {language: as_template(text) for language, text in tidy.items() if text}):
        raise Refusal("empty")
    await client.business.edit(
        {
            "answers": {topic: {"about": title, **answer}},
            "examples": {label: [_one_line(example, EXAMPLE_LENGTH)]},
        }
    )


async def remove(client: Client, label: str, example: str | None) -> None:
    """One example, or without one the answer that staff added and all its examples."""

    def without(edits: Facts) -> Facts:
        examples, answers = edits.setdefault("examples", {}), edits.setdefault("answers", {})
        lines = examples.pop(label, [])
        if example is None:
            answers.pop(label.removeprefix("answer."), None)
        elif rest := [line for line in lines if line != example]:
            examples[label] = rest
        return edits

    await client.business.revise(without)


def as_template(text: str) -> str:
    """A template that says just this text: every mark of the language opens with a brace."""
    return text.replace("{", '{{ "{" }}')


def _one_line(typed: str, most: int) -> str:
    return " ".join(tidied(typed, most).split())
