"""The folder that holds one stack's data, secrets and logs."""

import os
import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from mostrador.domain.errors import BadInput
from mostrador.settings import STACK_FILE, read_variables, variable_of

DATABASE_PASSWORD = "POSTGRES_PASSWORD"
KEYS = (variable_of("api_key"), variable_of("secret_key"))


class Home:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.absolute()
        self.postgres = self.folder / "postgres"
        self.temporal = self.folder / "temporal" / "temporal.db"
        self.mail = self.folder / "mail" / "mail.db"
        self.secrets_file = self.folder / "secrets.env"
        self.ports_file = self.folder / "ports.env"
        self.stack_file = self.folder / STACK_FILE
        self._lock_file = self.folder / "stack.lock"

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """The system releases the claim when its process dies."""
        lock = FileLock(self._lock_file)
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock.acquire(timeout=1)  # `is_claimed` holds it for an instant.
        except Timeout:
            raise BadInput(
                f"A stack is already running in {self.folder}. See `mostrador status`, stop it "
                "with Ctrl-C, or set MOSTRADOR_HOME to another folder."
            ) from None
        except OSError as error:
            raise BadInput(
                f"Cannot keep data in {self.folder}: {error.strerror}. "
                "Set MOSTRADOR_HOME to a folder that you can write to."
            ) from None
        try:
            self.stack_file.unlink(missing_ok=True)  # Left by a stack that was killed.
            yield
        finally:
            lock.release()

    def is_claimed(self) -> bool:
        try:
            with FileLock(self._lock_file, blocking=False):
                return False
        except Timeout:
            return True

    def secrets(self) -> dict[str, str]:
        """Made on first use."""
        kept = read_variables(self.secrets_file)
        made = {name: secrets.token_hex(24) for name in (*KEYS, DATABASE_PASSWORD)} | kept
        if made != kept:
            write_variables(self.secrets_file, made)
        return made

    def log(self, name: str) -> Path:
        return self.folder / "logs" / f"{name}.log"

    def server_environment(self) -> dict[str, str]:
        """Servers see none of the user's variables: neither secrets nor stray PG* options."""
        return {"PATH": os.environ.get("PATH", os.defpath), "HOME": str(self.folder)}


def write_variables(file: Path, variables: Mapping[str, str]) -> None:
    """Whole or not at all, and for the owner's eyes only."""
    draft = file.with_suffix(".new")
    draft.touch(mode=0o600)
    with draft.open("w", encoding="utf-8") as lines:
        for name, value in variables.items():
            quoted = value.replace("\\", "\\\\").replace("'", "\\'")
            lines.write(f"{name}='{quoted}'\n")
        lines.flush()
        os.fsync(lines.fileno())
    draft.replace(file)
