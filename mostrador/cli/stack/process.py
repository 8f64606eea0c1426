"""One child process: its log, its readiness, and its end."""

import asyncio
import signal
import subprocess
from collections.abc import (
    AsyncIterator,
    Awaitable,
    Callable,
    Coroutine,
    Iterable,
    Mapping,
    Sequence,
)
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import psutil

from mostrador.domain.errors import Unavailable

START_SECONDS = 120
STOP_SECONDS = 30
POLL_SECONDS = 0.05
LOG_TAIL_BYTES = 2000

# The guard's input closes when this process dies, even by SIGKILL; it then kills the child's group.
GUARD = 'read _ || kill -s KILL -- "-$0"'


@dataclass
class Process:
    name: str
    command: Sequence[str | Path]
    environment: Mapping[str, str] = field(repr=False)
    log: Path
    is_ready: Callable[[], Awaitable[bool]] | None = None
    prepare: Callable[[], Awaitable[None]] | None = None
    stop_signal: signal.Signals = signal.SIGTERM

    _child: subprocess.Popen[bytes] | None = field(default=None, init=False)
    _guard: subprocess.Popen[bytes] | None = field(default=None, init=False)
    _log_start: int = field(default=0, init=False)

    @property
    def pid(self) -> int | None:
        """None unless it is running."""
        return self._child.pid if self._child and self._child.poll() is None else None

    async def start(self) -> None:
        """Returns once it is ready."""
        if not self.pid:
            if self.prepare:
                await self.prepare()
            self._spawn()
        if self.is_ready:
            await self.until(self.is_ready)

    async def until(self, condition: Callable[[], Awaitable[bool]]) -> None:
        try:
            async with asyncio.timeout(START_SECONDS):
                while not await condition():
                    self.require_running()
                    await asyncio.sleep(POLL_SECONDS)
        except TimeoutError:
            raise self._failure(f"was not ready after {START_SECONDS} s") from None

    def require_running(self) -> None:
        if not self.pid:
            raise self._failure("stopped unexpectedly")

    async def stop(self) -> None:
        """Asks it to finish, and kills it if it does not."""
        try:
            if self._child:
                self._child.send_signal(self.stop_signal)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._ended(), STOP_SECONDS)
        finally:
            await self.kill()

    async def kill(self) -> None:
        """SIGKILL, for its descendants too."""
        if pid := self.pid:
            parent = psutil.Process(pid)
            parent.suspend()  # So that it starts no child after they are listed.
            await kill_all([*parent.children(recursive=True), parent])
            await self._ended()
        self._dismiss_guard()

    async def _ended(self) -> None:
        while self.pid:  # noqa: ASYNC110
            await asyncio.sleep(POLL_SECONDS)

    def _spawn(self) -> None:
        self._dismiss_guard()
        self.log.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with self.log.open("ab") as log:
            self._log_start = log.tell()
            # In a session of its own, Ctrl-C does not reach it: we stop children in order.
            self._child = subprocess.Popen(
                self.command,
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        self._guard = subprocess.Popen(
            ["/bin/sh", "-c", GUARD, str(self._child.pid)],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

    def _dismiss_guard(self) -> None:
        if self._guard:
            self._guard.communicate(b"\n")
            self._guard = None

    def _failure(self, what: str) -> Unavailable:
        with self.log.open("rb") as log:
            log.seek(max(self._log_start, self.log.stat().st_size - LOG_TAIL_BYTES))
            tail = log.read().decode(errors="replace").strip()
        return Unavailable(f"The {self.name} process {what}. The end of {self.log}:\n{tail}")


async def kill_all(processes: Sequence[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            while process.status() != psutil.STATUS_ZOMBIE:  # noqa: ASYNC110
                await asyncio.sleep(POLL_SECONDS)


async def together(steps: Iterable[Coroutine[Any, Any, object]]) -> None:
    """The first failure cancels the other steps and is raised as it is."""
    try:
        async with asyncio.TaskGroup() as group:
            for step in steps:
                group.create_task(step)
    except ExceptionGroup as failures:
        raise failures.exceptions[0] from None


@asynccontextmanager
async def started(*processes: Process) -> AsyncIterator[None]:
    try:
        await together(process.start() for process in processes)
        yield
    finally:
        await together(process.stop() for process in processes)


async def run(*command: str | Path, environment: Mapping[str, str], purpose: str) -> None:
    """Runs a program to its end."""
    child = await asyncio.create_subprocess_exec(
        *command, env=dict(environment), stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    )
    try:
        _, complaint = await child.communicate()
    finally:
        if child.returncode is None:
            child.terminate()
            await child.wait()
    if child.returncode:
        raise Unavailable(f"Could not {purpose}:\n{complaint.decode(errors='replace').strip()}")
