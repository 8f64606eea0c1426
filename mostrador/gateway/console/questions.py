"""The questions that the agent could not answer, and what staff have taught it."""

from fastapi import APIRouter
from fastapi.responses import Response

from mostrador.gateway.console.visit import HOME, PageNumber, RowId, Staff, Typed
from mostrador.staff import teaching
from mostrador.store import questions

router = APIRouter(prefix=f"{HOME}/questions")


@router.get("")
async def questions_page(staff: Staff, page: PageNumber = 1) -> Response:
    found = await questions.unanswered(staff.client.pool, page)
    return await staff.page(
        "questions.html", questions=found, labels=teaching.labels(staff.business)
    )


@router.get("/taught")
async def taught_page(staff: Staff) -> Response:
    edits = await staff.client.business.edits()
    answers, examples = edits.get("answers", {}), edits.get("examples", {})
    labels = sorted({*examples, *(f"answer.{topic}" for topic in answers)})
    return await staff.page("taught.html", labels=labels, answers=answers, examples=examples)


@router.post("/taught/remove")
async def remove(staff: Staff, label: Typed, example: Typed = "") -> Response:
    await teaching.remove(staff.client, label, example or None)
    return staff.back(staff.t("questions.removed"))


@router.post("/{message_id}/dismiss")
async def dismiss(staff: Staff, message_id: RowId) -> Response:
    return await _reviewed(staff, message_id, "")


@router.post("/{message_id}/example")
async def add_example(
    staff: Staff, message_id: RowId, label: Typed = "", example: Typed = ""
) -> Response:
    await teaching.add_example(staff.client, label, example)
    return await _reviewed(staff, message_id, staff.t("questions.learnt"))


@router.post("/{message_id}/answer")
async def add_answer(
    staff: Staff,
    message_id: RowId,
    title: Typed = "",
    es: Typed = "",
    en: Typed = "",
    example: Typed = "",
) -> Response:
    await teaching.add_answer(staff.client, title, {"es": es, "en": en}, example)
    return await _reviewed(staff, message_id, staff.t("questions.learnt"))


async def _reviewed(staff: Staff, message_id: int, notice: str) -> Response:
    await questions.mark_reviewed(staff.client.pool, message_id, staff.name)
    return staff.back(notice)
