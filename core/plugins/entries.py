"""One entry of the plugins file: chatgpt-wechat's keys, plus authentication, limits and MCP."""

import base64
import difflib
import re
from collections.abc import Mapping
from typing import Annotated, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationInfo,
    model_validator,
)
from pydantic.alias_generators import to_pascal

from core.plugins.names import BUILT_IN_NAMES, tool_name
from infra.setting_groups import HttpUrl

_VARIABLE = re.compile(r"\$\{(\w+)\}")
_AUTH_KEYS = {
    "none": set(),
    "bearer": {"token"},
    "header": {"header", "token"},
    "basic": {"username", "password"},
}


class Variables:
    """Fills in `${NAME}`, and remembers the values so that messages can be cleared of them."""

    def __init__(self, environment: Mapping[str, str]) -> None:
        self._environment = environment
        self.used: set[str] = set()

    def value_of(self, reference: re.Match[str]) -> str:
        value = self._environment.get(reference[1], "").strip()
        if not value:
            raise ValueError(f"{reference[1]} is not set in the environment or in .env")
        self.used.add(value)
        return value


def _expand(value: object, info: ValidationInfo) -> object:
    assert isinstance(info.context, Variables)
    return _VARIABLE.sub(info.context.value_of, value) if isinstance(value, str) else value


def _expand_secret(value: object, info: ValidationInfo) -> object:
    if not _VARIABLE.search(str(value)):
        raise ValueError("write ${NAME} here, and keep the secret in the variable NAME")
    return _expand(value, info)


def _header_value(value: str) -> str:
    if not (value.isascii() and value.isprintable()):
        raise ValueError("must be one line of ASCII, to travel in an HTTP header")
    return value


Text = Annotated[str, BeforeValidator(_expand)]
Address = Annotated[HttpUrl, BeforeValidator(_expand)]
Secret = Annotated[str, BeforeValidator(_expand_secret)]
AuthType = Annotated[
    Literal["none", "bearer", "header", "basic"], BeforeValidator(lambda kind: str(kind).lower())
]


def plain_key(key: object) -> str:
    return re.sub("[_-]", "", str(key)).lower()


class Section(BaseModel):
    model_config = ConfigDict(alias_generator=to_pascal, frozen=True, str_strip_whitespace=True)

    @model_validator(mode="before")
    @classmethod
    def _match_keys(cls, given: object) -> dict[str, object]:
        """Keys match in any case. A stray one is refused: it may be a misspelt `Confirm`."""
        known = {plain_key(field.alias): str(field.alias) for field in cls.model_fields.values()}
        if not isinstance(given, dict):
            raise ValueError(f"must hold keys such as {', '.join(list(known.values())[:3])}")
        for key in given:
            if plain_key(key) not in known:
                close = difflib.get_close_matches(plain_key(key), known, n=1)
                listed = f"the keys are {', '.join(known.values())}"
                hint = f"did you mean {known[close[0]]}?" if close else listed
                raise ValueError(f"unknown key {key!r}; {hint}")
        values = {known[plain_key(key)]: value for key, value in given.items()}
        if len(values) < len(given):
            raise ValueError("a key is given twice, in different spellings")
        # A blank value takes the default, except where that would drop a safeguard unnoticed.
        if values.get("Confirm", "") is None:
            raise ValueError("Confirm needs a value, true or false")
        return {key: value for key, value in values.items() if value is not None}


class Auth(Section):
    type: AuthType = "none"
    token: Annotated[Secret, AfterValidator(_header_value)] = Field("", repr=False)
    header: str = Field("", pattern=r"^[A-Za-z0-9_-]+$")
    username: Text = ""
    password: Secret = Field("", repr=False)

    @model_validator(mode="after")
    def _check_keys(self) -> Self:
        needed, given = _AUTH_KEYS[self.type], self.model_fields_set - {"type"}
        if missing := needed - given:
            raise ValueError(f"Type {self.type} needs {min(missing).title()}")
        if unused := given - needed:
            raise ValueError(f"Type {self.type} does not use {min(unused).title()}")
        return self

    @property
    def credential(self) -> str:
        """The secret as it travels."""
        if self.type == "basic":
            return base64.b64encode(f"{self.username}:{self.password}".encode()).decode()
        return self.token

    @property
    def headers(self) -> dict[str, str]:
        if self.type == "none":
            return {}
        if self.type == "header":
            return {self.header: self.credential}
        return {"Authorization": f"{self.type.title()} {self.credential}"}


class Api(Section):
    url: Address = Field(alias="URL", repr=False)


class Mcp(Section):
    url: Address = Field("", alias="URL", repr=False)
    command: Text = ""
    args: tuple[Text, ...] = Field((), repr=False)
    env: dict[str, Text] = Field({}, repr=False)
    tools: tuple[str, ...] | None = Field(None, min_length=1)

    @model_validator(mode="after")
    def _check_transport(self) -> Self:
        if bool(self.url) == bool(self.command):
            raise ValueError("needs either URL or Command")
        if self.url and (self.args or self.env):
            raise ValueError("Args and Env go with Command, not with URL")
        return self


class Entry(Section):
    name_for_model: str
    desc_model: str = ""
    name_for_human: str = ""
    desc_for_human: str = ""
    enable: bool = True
    api: Api | None = Field(None, alias="API")
    mcp: Mcp | None = Field(None, alias="MCP")
    auth: Auth = Auth.model_construct()
    confirm: bool | None = None
    timeout: float = Field(20, gt=0, le=600)
    max_bytes: int = Field(64 * 1024, gt=0, le=2**20)

    @model_validator(mode="after")
    def _check_kind(self) -> Self:
        if (self.api is None) == (self.mcp is None):
            raise ValueError("needs either API (with its URL) or MCP")
        if self.api and not (self.desc_model or self.desc_for_human):
            raise ValueError("needs DescModel, which tells the model when to call it")
        if self.api and self.name in BUILT_IN_NAMES:
            raise ValueError(f"a built-in tool is named {self.name}; choose another NameForModel")
        if self.mcp and self.mcp.command and self.auth.type != "none":
            raise ValueError("Auth goes with a URL; give a Command its secrets in Env")
        return self

    @property
    def name(self) -> str:
        return tool_name(self.name_for_model)

    @property
    def title(self) -> str:
        return self.name_for_human or self.name_for_model
