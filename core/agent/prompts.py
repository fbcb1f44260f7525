"""The prompts in `prompts.yaml`, with an operator's own laid over them."""

from importlib.resources import files
from pathlib import Path
from string import Template

import yaml

from infra.errors import UserError


class Prompts:
    def __init__(self, overrides: Path | None = None) -> None:
        self._texts: dict[str, str] = yaml.safe_load(
            files("core.agent").joinpath("prompts.yaml").read_bytes()
        )
        if overrides:
            self._texts |= self._read(overrides)

    def __call__(self, name: str, /, **values: str) -> str:
        return Template(self._texts[name]).safe_substitute(values).strip()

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
