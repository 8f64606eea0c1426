"""The staff console. Whatever is not in `door` stands behind the login."""

from fastapi import APIRouter, Depends
from fastapi.responses import Response

from mostrador.gateway.console import (
    conversations,
    dashboard,
    door,
    imports,
    inbox,
    kitchen,
    orders,
    questions,
)
from mostrador.gateway.console.visit import HOME, Staff, signed_in

router = APIRouter(include_in_schema=False)
router.include_router(door.router)
for part in (inbox, conversations, orders, questions, dashboard, kitchen, imports):
    router.include_router(part.router, dependencies=[Depends(signed_in)])


@router.get(HOME + "/{address:path}")
async def nowhere(staff: Staff) -> Response:
    if (path := staff.request.url.path).endswith("/"):
        return staff.redirect(path.rstrip("/"))
    return await staff.page("gone.html", 404)
