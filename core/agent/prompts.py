"""The prompts in `prompts.yaml` and the tools' descriptions, under an operator's own."""

import pkgutil
from importlib import import_module
from importlib.resources import files
from pathlib import Path
from string import Template

import yaml

from core.agent import tools
from core.agent.tool import Tool
from infra.errors import UserError

LANGUAGES = {"en": "English", "ko": "Korean"}


class Prompts:
    def __init__(self, overrides: Path | None = None) -> None:
        self._texts: dict[str, str] = yaml.safe_load(
            files("core.agent").joinpath("prompts.yaml").read_bytes()
        )
        self._texts |= _tool_descriptions()
        if overrides:
            self._texts |= self._read(overrides)

    def __call__(self, name: str, /, **values: str) -> str:
        return Template(self._texts[name]).safe_substitute(values).strip()

    def description_of(self, tool: Tool) -> str:
        return self._texts.get(tool.name, tool.description).strip()

    def _read(self, path: Path) -> dict[str, str]:
        try:
            texts = yaml.safe_load(path.read_bytes()) or {}
        except (OSError, yaml.YAMLError) as error:
            raise UserError(f"PROMPTS_FILE: {' '.join(str(error).split())}") from error
        if not isinstance(texts, dict):
            raise UserError("PROMPTS_FILE must hold lines such as `system: ...`")
        for name, text in texts.items():
            if name not in self._texts:
                known = ", ".join(self._texts)
                raise UserError(f"PROMPTS_FILE: {name!r} is not a prompt; there are {known}")
            if not isinstance(text, str):
                raise UserError(f"PROMPTS_FILE: {name!r} must be text")
        return texts


def _tool_descriptions() -> dict[str, str]:
    """Read from the modules, so that PROMPTS_FILE can be checked before any tool is built."""
    names = (found.name for found in pkgutil.iter_modules(tools.__path__, f"{tools.__name__}."))
    return {
        member.name: member.description
        for name in names
        for member in vars(import_module(name)).values()
        if isinstance(member, type) and issubclass(member, Tool) and member.__module__ == name
    }
