"""The peers' programs, installed once into the cache."""

import hashlib
import os
import shutil
import sys
from collections.abc import Awaitable, Callable
from pathlib import Path

from filelock import AsyncFileLock
from rattler import Gateway, VirtualPackage, install, solve

from mostrador.cli.stack.binaries import CHANNEL
from mostrador.cli.stack.process import run

PEERS = Path(__file__).parent / "peers"
NODE = "24"
N8N = "2.41.1"


async def python_for(peer: str, cache: Path) -> Path:
    requirements = PEERS / f"{peer}.txt"

    async def fill(folder: Path) -> None:
        purpose = f"install the {peer} peer"
        await run(sys.executable, "-m", "venv", folder, environment=os.environ, purpose=purpose)
        pip = folder / "bin" / "pip"
        await run(pip, "install", "-r", requirements, environment=os.environ, purpose=purpose)

    edition = hashlib.sha256(requirements.read_bytes()).hexdigest()[:8]
    return await _once(cache, f"{peer}-{edition}", fill) / "bin" / "python"


async def n8n_command(cache: Path) -> list[Path]:
    """Node, then n8n's script."""
    node = await _once(cache, f"node-{NODE}", _fill_with_node)

    async def fill(folder: Path) -> None:
        npm = (node / "bin" / "npm", f"--prefix={folder}")
        environment = {**os.environ, "PATH": f"{node / 'bin'}{os.pathsep}{os.environ['PATH']}"}
        options = ("--save-exact", "--ignore-scripts", f"n8n@{N8N}")
        await run(*npm, "install", *options, environment=environment, purpose="install n8n")
        # The agent node loads sqlite3 even on PostgreSQL. It never runs it, so -O0 costs nothing.
        environment |= {
            "npm_config_nodedir": str(node),
            "npm_config_build_from_source": "true",
            "CFLAGS": "-O0",
            "CXXFLAGS": f"-O0 -I{node / 'include'}",
        }
        purpose = "compile n8n's sqlite3, which takes make and a C++ compiler"
        await run(*npm, "rebuild", "sqlite3", environment=environment, purpose=purpose)

    n8n = await _once(cache, f"n8n-{N8N}", fill)
    return [node / "bin" / "node", n8n / "node_modules" / "n8n" / "bin" / "n8n"]


async def _fill_with_node(folder: Path) -> None:
    downloads = folder.with_name("downloads")
    gateway, virtual = Gateway(cache_dir=downloads / "index"), VirtualPackage.detect()
    found = await solve([CHANNEL], [f"nodejs {NODE}.*"], gateway=gateway, virtual_packages=virtual)
    await install(found, folder, cache_dir=downloads / "packages", show_progress=False)
    shutil.rmtree(downloads)


async def _once(cache: Path, name: str, fill: Callable[[Path], Awaitable[None]]) -> Path:
    folder = cache.absolute() / "race" / name
    complete = folder / ".complete"
    async with AsyncFileLock(folder.with_name("install.lock")):
        if not complete.exists():
            print(f"Installing {folder} (only once)…", file=sys.stderr)
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            await fill(folder)
            complete.touch()
    return folder
