"""The example messages that a business learns from."""

from pathlib import Path

from mostrador.domain.business import Business


def example_files(business: Business) -> list[Path]:
    return sorted((business.folder / "examples").glob("*.txt"))
