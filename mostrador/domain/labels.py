"""What an example message is labelled with: a tool, or a tool and the value of its one choice."""

from collections.abc import Mapping

from mostrador.domain.contracts import Contract


def choice_of(contract: Contract) -> tuple[str, list[str]]:
    """The name and values of the tool's one choice argument, if it has just one."""
    properties = contract.schema.get("properties", {})
    choices = [(name, spec["enum"]) for name, spec in properties.items() if "enum" in spec]
    return choices[0] if len(choices) == 1 else ("", [])


def labels_of(tools: Mapping[str, Contract]) -> set[str]:
    values = {f"{name}.{value}" for name, tool in tools.items() for value in choice_of(tool)[1]}
    return values | tools.keys() - {"answer", "ask"}
