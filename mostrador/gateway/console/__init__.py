"""The staff console. Whatever is not in `door` stands behind the login."""

from fastapi import APIRouter, Depends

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
from mostrador.gateway.console.visit import signed_in

router = APIRouter(include_in_schema=False)
router.include_router(door.router)
for part in (inbox, conversations, orders, questions, dashboard, kitchen, imports):
    router.include_router(part.router, dependencies=[Depends(signed_in)])
