"""Reading YAML that people wrote: bounded, and with errors that name the file and the line."""

import re
from pathlib import Path
from typing import Any

import yaml

from mostrador.domain.errors import BadInput

MAX_BYTES = 2_000_000
MAX_DEPTH = 20
HINTS = {
    rb"\n *\t": "Indent with spaces, not tabs.",
    rb"[\n:-] *\xc2\xa0": "There is a non-breaking space here or just above; type a plain one.",
    rb"\n```": "Delete the lines with ```, which came with the copied text.",
}


class _Loader(yaml.CSafeLoader):
    """Refuses a repeated key, and leaves `no`, `on` and `18:30` as the text that people mean."""

    yaml_implicit_resolvers = {
        first: [
            (tag, pattern)
            for tag, pattern in resolvers
            if first in ("t", "T", "f", "F") or not tag.endswith(":bool")
        ]
        for first, resolvers in yaml.CSafeLoader.yaml_implicit_resolvers.items()
    }

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                problem = f"the key {key.value!r} is there twice"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)

    def construct_integer(self, node: yaml.ScalarNode) -> int | str:
        # YAML would read 18:30 in base 60 and the postcode 03100 in base 8.
        plain = node.value.lstrip("+-")
        if node.value[0] == "+" or not plain.isdigit() or (plain[0] == "0" and plain != "0"):
            return str(node.value)
        return int(node.value)


_Loader.add_constructor("tag:yaml.org,2002:int", _Loader.construct_integer)


def read_yaml(file: Path) -> Any:
    try:
        with file.open("rb") as opened:
            return parse_yaml(opened.read(MAX_BYTES + 1), str(file))
    except OSError as error:
        raise BadInput(f"{file}: {error.strerror}.") from None


def parse_yaml(content: bytes, source: str) -> Any:
    if len(content) > MAX_BYTES:
        raise BadInput(f"{source}: larger than the limit of {MAX_BYTES:,} bytes.")
    try:
        _refuse_bombs(content)
        return yaml.load(content, _Loader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise BadInput(f"{source}, line {line}: {error.problem}.{_hint(content, line)}") from None
    except yaml.reader.ReaderError:
        raise BadInput(f"{source}: not readable as text. Save it as UTF-8.") from None
    except ValueError as error:
        raise BadInput(f"{source}: {error}.") from None


def _hint(content: bytes, line: int) -> str:
    """Names a cause that cannot be seen. The parser may notice it one line late."""
    near = b"\n" + b"\n".join(content.splitlines()[max(line - 2, 0) : line])
    return next((f" {hint}" for cause, hint in HINTS.items() if re.search(cause, near)), "")


def _refuse_bombs(content: bytes) -> None:
    depth = 0
    for event in yaml.parse(content, yaml.CSafeLoader):
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        if depth > MAX_DEPTH:
            problem = f"nested deeper than the limit of {MAX_DEPTH}"
        elif isinstance(event, yaml.AliasEvent):
            problem = "aliases (*name) are not supported; write the value out"
        else:
            continue
        raise yaml.MarkedYAMLError(problem=problem, problem_mark=event.start_mark)  # type: ignore[arg-type]
