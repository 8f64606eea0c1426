"""How long the commands take as whole processes."""

import asyncio
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bench.race.lane import defaults
from bench.wide.timing import Findings, timed

MOSTRADOR = Path(sys.executable).with_name("mostrador")


async def starts(cache: Path, findings: Findings) -> None:
    with TemporaryDirectory(prefix="mostrador-") as home:
        environment = dict(defaults(cache).changed(home=home).environment)
        helps = [await _until(b"Usage", "--help", environment) for _ in range(9)]
        _cold, *warm = [await _until(b"is ready", "up", environment) for _ in range(4)]
    findings.hold("mostrador --help, ms", median(helps), 300)
    findings.hold("A warm mostrador up, ms", median(warm), 6000)


async def _until(words: bytes, command: str, environment: dict[str, str]) -> float:
    async def run() -> asyncio.subprocess.Process:
        process = await asyncio.create_subprocess_exec(
            MOSTRADOR, command, env=environment, stdout=asyncio.subprocess.PIPE
        )
        assert process.stdout
        await process.stdout.readuntil(words)
        if command != "up":
            await process.communicate()
        return process

    ms, process = await timed(run())
    if process.returncode is None:
        process.terminate()
        await process.communicate()
    return ms
