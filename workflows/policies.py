"""Timeouts and retries. Temporal owns them: no client library retries by itself."""

from datetime import timedelta
from typing import TypedDict

from temporalio.common import RetryPolicy

from mostrador.domain.calls import Retry

SILENCE = timedelta(seconds=2.5)
"""After this long without a heartbeat, an activity's worker is taken for dead."""


class LocalOptions(TypedDict):
    start_to_close_timeout: timedelta
    retry_policy: RetryPolicy


class Options(LocalOptions):
    heartbeat_timeout: timedelta


def local_options(retry: Retry, longest_pause: float = 3) -> LocalOptions:
    return LocalOptions(
        start_to_close_timeout=timedelta(seconds=retry.seconds),
        retry_policy=RetryPolicy(
            initial_interval=timedelta(milliseconds=200),
            maximum_interval=timedelta(seconds=longest_pause),
            maximum_attempts=retry.attempts,
        ),
    )


def options(retry: Retry, longest_pause: float = 3) -> Options:
    return Options(**local_options(retry, longest_pause), heartbeat_timeout=SILENCE)


BOOKKEEPING = local_options(Retry())
PATIENT = options(Retry(seconds=600))
"""For an activity that bounds its own waits; the heartbeat tells if its worker died."""
DELIVERY = options(Retry(seconds=600), longest_pause=20)
