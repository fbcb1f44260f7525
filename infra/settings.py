"""Reading the settings from the environment or `.env`, and what follows from them together."""

import re
from pathlib import Path
from typing import Any, Self
from urllib.parse import urlsplit

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from pydantic import SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import SettingsConfigDict
from yarl import URL

from infra.env_file import doubtful_lines
from infra.errors import UserError
from infra.setting_groups import (
    OPENAI_URL,
    LibrarySettings,
    ModelSettings,
    PeopleSettings,
    PlatformSettings,
    ServerSettings,
    StorageSettings,
)

LOCAL_CLAIM_MODEL = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"
# A setting is switched off with this value.
OFF = "none"
_QUOTED = re.compile(r"\A\s*(?=.*[“”‘’＂])[“”‘’＂\"'](.*)[“”‘’＂\"']\s*\Z")


class Settings(
    ServerSettings,
    StorageSettings,
    LibrarySettings,
    ModelSettings,
    PeopleSettings,
    PlatformSettings,
):
    model_config = SettingsConfigDict(
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        frozen=True,
        str_strip_whitespace=True,
    )

    @model_validator(mode="before")
    @classmethod
    def _without_curly_quotes(cls, values: dict[str, Any]) -> dict[str, Any]:
        """Word processors and phones put these where straight quotes were typed."""
        unquoted = {
            name: _QUOTED.sub(r"\1", value) if isinstance(value, str) else value
            for name, value in values.items()
        }
        return {name: value for name, value in unquoted.items() if value != "" or not values[name]}

    @field_validator("log_level", "checkpoints", "chat_api", "reasoning_effort", mode="before")
    @classmethod
    def _any_case(cls, value: Any) -> Any:
        return value.strip().lower() if isinstance(value, str) else value

    @model_validator(mode="after")
    def _check_databases(self) -> Self:
        try:
            conninfo_to_dict(self.postgres_dsn or "")
        except psycopg.ProgrammingError:
            raise ValueError("DATABASE_URL must look like postgresql://user:pass@host/db") from None
        if self.redis_dsn is None:
            if self.checkpoints == "redis":
                raise ValueError("CHECKPOINTS=redis needs REDIS_URL or REDIS_HOST")
            return self
        redis = urlsplit(self.redis_dsn)
        if redis.scheme not in ("redis", "rediss"):
            raise ValueError("REDIS_URL must start with redis:// or rediss://")
        database = URL(self.redis_dsn).query.get("db", redis.path.strip("/"))
        if self.checkpoints_in_redis and database not in ("", "0"):
            raise ValueError(
                "REDIS_DB must be 0 for checkpoints, as Redis indexes no other database; "
                "or set CHECKPOINTS=postgres"
            )
        return self

    @model_validator(mode="after")
    def _check_azure(self) -> Self:
        if self.azure_certificate and not (self.azure_tenant_id and self.azure_client_id):
            raise ValueError("AZURE_CERTIFICATE needs AZURE_TENANT_ID and AZURE_CLIENT_ID")
        if (self.azure_certificate or self.azure_managed_identity) and self._is_openai:
            raise ValueError("An Azure identity needs your Azure address in OPENAI_BASE_URL")
        return self

    @model_validator(mode="after")
    def _check_sign_on(self) -> Self:
        parts = (self.oidc_issuer, self.oidc_client_id, self.oidc_client_secret)
        if any(parts) and not all(parts):
            raise ValueError("Set OIDC_ISSUER, OIDC_CLIENT_ID and OIDC_CLIENT_SECRET together")
        issuer = URL(self.oidc_issuer or "")
        if issuer.scheme == "http" and issuer.host not in ("localhost", "127.0.0.1", "::1"):
            raise ValueError("OIDC_ISSUER must start with https://")
        return self

    @model_validator(mode="after")
    def _check_platforms(self) -> Self:
        slack_transport = self.slack_app_token or self.slack_signing_secret
        if self.slack_bot_token and not slack_transport:
            raise ValueError(
                "SLACK_BOT_TOKEN needs SLACK_APP_TOKEN (Socket Mode) or SLACK_SIGNING_SECRET (HTTP)"
            )
        if slack_transport and not self.slack_bot_token:
            raise ValueError("SLACK_BOT_TOKEN is missing")
        ways = (self.teams_app_password, self.teams_certificate, self.teams_managed_identity)
        one_way = "one of TEAMS_APP_PASSWORD, TEAMS_CERTIFICATE and TEAMS_MANAGED_IDENTITY"
        if sum(map(bool, ways)) > 1:
            raise ValueError(f"Set only {one_way}")
        teams = {
            "TEAMS_APP_ID": self.teams_app_id,
            "TEAMS_TENANT_ID": self.teams_tenant_id,
            one_way: any(ways),
        }
        missing = [name for name, value in teams.items() if not value]
        if 0 < len(missing) < len(teams):
            raise ValueError(f"Teams also needs {' and '.join(missing)}")
        return self

    @property
    def postgres_dsn(self) -> str | None:
        """None asks for the embedded server."""
        if self.database_url:
            return self.database_url.get_secret_value()
        if self.postgres_host is None:
            return None
        return make_conninfo(
            host=self.postgres_host,
            port=self.postgres_port,
            dbname=self.postgres_db,
            user=self.postgres_user,
            password=self.postgres_password.get_secret_value() if self.postgres_password else None,
        )

    @property
    def redis_dsn(self) -> str | None:
        if self.redis_url:
            return self.redis_url.get_secret_value()
        if self.redis_host is None:
            return None
        path = f"/{self.redis_db}"
        return str(URL.build(scheme="redis", host=self.redis_host, port=self.redis_port, path=path))

    @property
    def checkpoints_in_redis(self) -> bool:
        return self.redis_dsn is not None and self.checkpoints != "postgres"

    @property
    def model_host(self) -> str:
        """The host that receives document text when a chat or embedding model is on."""
        return URL(self.openai_base_url).host or ""

    @property
    def model_api_key(self) -> SecretStr:
        # Local servers want no key, but the client refuses to start without one.
        return self.openai_api_key or SecretStr("unused")

    @property
    def active_chat_model(self) -> str | None:
        return _unless_off(self.chat_model) if self._has_model_server else None

    @property
    def active_embedding_model(self) -> str | None:
        if not self._has_model_server:
            return None
        if self.embedding_model is None:
            return "text-embedding-3-large" if self._is_openai else None
        return _unless_off(self.embedding_model)

    @property
    def active_rerank_model(self) -> str | None:
        return _unless_off(self.rerank_model)

    @property
    def chat_model_may_judge(self) -> bool:
        return bool(self.active_chat_model) and (self.claim_model or "chat").lower() == "chat"

    @property
    def local_claim_model(self) -> str | None:
        """It judges claims where the chat model may not, or does not."""
        name = self.claim_model or "local"
        return {"local": LOCAL_CLAIM_MODEL, "chat": None, OFF: None}.get(name.lower(), name)

    @property
    def public_address(self) -> str:
        """Where browsers find the web page, without a closing slash."""
        host = "localhost" if self.host in ("0.0.0.0", "::") else self.host
        own = URL.build(scheme="http", host=host, port=self.port)
        return (self.public_url or str(own)).rstrip("/")

    @property
    def max_pdf_bytes(self) -> int:
        return self.max_pdf_mb * 2**20

    @property
    def _is_openai(self) -> bool:
        return self.model_host == URL(OPENAI_URL).host

    @property
    def _has_model_server(self) -> bool:
        return self.openai_api_key is not None or not self._is_openai


def _unless_off(model: str) -> str | None:
    return None if model.lower() == OFF else model


def load_settings() -> Settings:
    """Read the settings, naming the first bad one in a line that never repeats its value."""
    try:
        return Settings()
    except UnicodeDecodeError:
        raise UserError(".env is not UTF-8 text; save it as UTF-8") from None
    except ValidationError as error:
        first = error.errors()[0]
        reason = first["msg"].removeprefix("Value error, ")
        name = f"{first['loc'][0]}: ".upper() if first["loc"] else ""
        raise UserError(f"Bad setting. {name}{reason}") from None


def env_file_warnings() -> list[str]:
    return list(doubtful_lines(Path(".env"), [name.upper() for name in Settings.model_fields]))
