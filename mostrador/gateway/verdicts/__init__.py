"""Verdicts from outside the console: the link in the approver's mail, and Slack's buttons."""

from fastapi import APIRouter

from mostrador.gateway.verdicts import link, slack

router = APIRouter(include_in_schema=False)
router.include_router(link.router)
router.include_router(slack.router)
