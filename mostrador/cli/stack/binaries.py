"""The servers' programs, installed once from conda-forge into a cache that all homes share."""

import hashlib
import shutil
import sys
from pathlib import Path

from filelock import AsyncFileLock

from mostrador.domain.errors import Unavailable

CHANNEL = "conda-forge"
PACKAGES = ["temporalio-cli >=1.7,<2", "postgresql 18.*", "mailpit >=1.30,<2"]


async def installed(cache: Path) -> Path:
    """The folder that holds the programs. Only the first call needs the network."""
    edition = hashlib.sha256(repr(PACKAGES).encode()).hexdigest()[:8]
    prefix = cache.absolute() / f"servers-{edition}"
    # Programs have their folder's path built in, so a mark, not a rename, ends the installation.
    complete = prefix / ".complete"
    async with AsyncFileLock(cache / "install.lock"):
        if not complete.exists():
            shutil.rmtree(prefix, ignore_errors=True)
            await _install(prefix, downloads=cache / "downloads")
            complete.touch()
    return prefix / "bin"


async def _install(prefix: Path, downloads: Path) -> None:
    from rattler import Gateway, VirtualPackage, exceptions, install, solve

    print("Installing PostgreSQL, Temporal and Mailpit (100 MB, only once)…", file=sys.stderr)
    try:
        records = await solve(
            [CHANNEL],
            PACKAGES,
            gateway=Gateway(cache_dir=downloads / "index"),
            virtual_packages=VirtualPackage.detect(),
        )
        await install(records, prefix, cache_dir=downloads / "packages", show_progress=True)
    except (exceptions.GatewayError, exceptions.SolverError, exceptions.InstallerError) as error:
        raise Unavailable(
            f"Could not install the servers from {CHANNEL} into {prefix}. The first start needs "
            f"the internet and 1 GB of disk: check both and try again.\n{error}"
        ) from None
    shutil.rmtree(downloads)
