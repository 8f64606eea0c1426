"""Everything that waits for a person."""

from fastapi import APIRouter
from fastapi.responses import Response

from mostrador.gateway.console.visit import HOME, Staff

router = APIRouter(prefix=HOME)


@router.get("")
async def inbox_page(staff: Staff) -> Response:
    return await staff.page("layout.html")
