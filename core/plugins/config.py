"""Reads the plugins file, and names the first mistake in it."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import (
    Field,
    ValidationError,
)

from core.plugins.entries import Entry, Section, Variables, plain_key
from infra.errors import UserError


class _Switch(Section):
    enable: bool = True


class _Root(Section):
    enable: bool = False
    debug: bool = False
    entries: list[Any] = Field([], alias="List")


@dataclass(frozen=True)
class Config:
    debug: bool
    entries: list[Entry]
    """The enabled ones."""
    disabled: list[tuple[str, str]]
    """The title of each other entry, and why it is off."""
    folder: Path
    """Where MCP commands run."""
    variable_values: frozenset[str]


class _Loader(yaml.SafeLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        # YAML lets the last of two keys win, so a forgotten dash would swallow an entry.
        seen = set()
        for key, _ in node.value:
            if (name := str(key.value)) in seen:
                problem = f"{key.value} is given twice; does a new entry lack its dash?"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
            seen.add(name)
        return super().construct_mapping(node, deep)

    def construct_object(self, node: yaml.Node, deep: bool = False) -> Any:
        """Scalars stay as typed (`1.10`, `no`, `007`) until a field says what they are."""
        if isinstance(node, yaml.ScalarNode):
            return None if node.tag.endswith(":null") or not node.value.strip() else node.value
        return super().construct_object(node, deep)


def read_config(path: Path, environment: Mapping[str, str]) -> Config:
    variables = Variables(environment)
    root = _parse(_Root, _plugins_section(path), f"{path.name}, Plugins", variables)
    entries: dict[str, Entry] = {}
    disabled = []
    for number, given in enumerate(root.entries, 1):
        keys = {plain_key(key): given[key] for key in given} if isinstance(given, dict) else {}
        name = keys.get("nameformodel") or keys.get("nameforhuman")
        where = f"{path.name}, entry {number}" + (f" ({name!r})" if name else "")
        switch = _parse(_Switch, {"Enable": keys.get("enable")}, where, variables)
        # An entry that is off is not checked, so that it needs none of its secrets.
        if not (root.enable and switch.enable):
            title = str(keys.get("nameforhuman") or name or f"Entry {number}")
            disabled.append((title, "disabled" if root.enable else "Plugins.Enable is not true"))
            continue
        entry = _parse(Entry, given, where, variables)
        if entries.setdefault(entry.name, entry) is not entry:
            raise UserError(f"{where}: an earlier entry has the same NameForModel")
    return Config(
        root.debug, list(entries.values()), disabled, path.parent, frozenset(variables.used)
    )


def _plugins_section(path: Path) -> object:
    """The rest of the file is chatgpt-wechat's own business, and is not interpreted."""
    try:
        loader = _Loader(path.read_bytes())
        root = loader.get_single_node()
        pairs = root.value if isinstance(root, yaml.MappingNode) else []
        sections = [section for key, section in pairs if plain_key(key.value) == "plugins"]
        if len(sections) != 1:
            raise UserError(f"{path.name} must have one top-level key named Plugins")
        return loader.construct_document(sections[0]) or {}
    except OSError as error:
        raise UserError(f"PLUGINS_FILE: cannot read {path}: {error.strerror}") from None
    except yaml.MarkedYAMLError as error:
        # Not the whole error: it quotes the line, which may hold a secret.
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise UserError(f"{path.name}{line}: {error.problem}") from None
    except yaml.YAMLError:
        raise UserError(f"{path.name} is not UTF-8 text; save it as UTF-8") from None


_S = TypeVar("_S", bound=Section)


def _parse(section: type[_S], given: object, where: str, variables: Variables) -> _S:
    try:
        return section.model_validate(given, context=variables)
    except ValidationError as error:
        first = error.errors()[0]
        key = ".".join(map(str, first["loc"]))
        reasons = {"missing": "is missing", "tuple_type": "must be a list"}
        reason = reasons.get(first["type"], first["msg"].removeprefix("Value error, "))
        raise UserError(": ".join(filter(None, (where, key, reason)))) from None
