"""The embedded mail server, which keeps mail instead of delivering it."""

from pathlib import Path

from mostrador.cli.stack.home import Home
from mostrador.cli.stack.ports import LOOPBACK, listens
from mostrador.cli.stack.process import Process


def mailpit(home: Home, programs: Path, smtp_port: int, ui_port: int) -> Process:
    home.mail.parent.mkdir(mode=0o700, exist_ok=True)

    async def is_ready() -> bool:
        return await listens(smtp_port) and await listens(ui_port)

    return Process(
        "mailpit",
        [
            programs / "mailpit",
            f"--database={home.mail}",
            f"--smtp={LOOPBACK}:{smtp_port}",
            f"--listen={LOOPBACK}:{ui_port}",
            "--max=0",
            "--disable-version-check",
            "--smtp-disable-rdns",
        ],
        home.server_environment(),
        home.log("mailpit"),
        is_ready,
    )
