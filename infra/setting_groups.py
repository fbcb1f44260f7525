"""Every setting with its description, from which docs/settings.md is made.

A class is a section of that page. A field without a description shares that of the one above it.
"""

import os
import re
from pathlib import Path
from typing import Annotated, Literal

import platformdirs
from pydantic import AfterValidator, BeforeValidator, Field, FilePath, IPvAnyNetwork, SecretStr
from pydantic_settings import BaseSettings, NoDecode
from yarl import URL

APP_NAME = "mydata-bot"
OPENAI_URL = "https://api.openai.com/v1"
_LIST_ENTRY = r"[^\s,;，、；\"'“”‘’]+"


def _split_list(value: object) -> object:
    if not isinstance(value, str):
        return value
    return re.findall(_LIST_ENTRY, re.sub(r"^\[(.*)\]$", r"\1", value.strip()))


def _split_sources(value: object) -> object:
    """Unlike other lists' entries, a folder's name may hold spaces."""
    if not isinstance(value, str):
        return value
    # Split at its commas, the secrets in one would be shown as the names of folders.
    if re.search(r",\w+=[^,\n]*:", value):
        raise ValueError("takes no rclone connection string: name a remote from `rclone config`")
    return [entry for part in re.split("[,，\n]", value) if (entry := part.strip().strip('"“”'))]


def _http_url(value: str) -> str:
    url = URL(value)
    if url.scheme not in ("http", "https") or not url.host:
        raise ValueError("must be an address that starts with http:// or https://")
    return value


def _own_folder(system: str, personal: Path) -> Path:
    # Postgres will not run as root, and the user it runs as instead cannot enter root's home.
    return Path(system, APP_NAME) if os.geteuid() == 0 else personal


CommaList = Annotated[tuple[str, ...], NoDecode, BeforeValidator(_split_list)]
SourceList = Annotated[tuple[str, ...], NoDecode, BeforeValidator(_split_sources)]
Price = Annotated[float, Field(ge=0)]
HttpUrl = Annotated[str, AfterValidator(_http_url)]
Location = Annotated[Path, AfterValidator(lambda path: path.expanduser().absolute())]
Port = Annotated[int, Field(ge=1, le=65535)]
Count = Annotated[int, Field(ge=1)]


class ServerSettings(BaseSettings):
    """Server"""

    host: str = "127.0.0.1"
    """Where the server listens."""
    port: Port = 8000
    public_url: HttpUrl | None = None
    """Where browsers reach the bot, if not at `HOST` and `PORT`."""
    api_token: SecretStr | None = None
    """The [token](api.md#tokens) that programs share."""
    admin_token: SecretStr | None = None
    """The operator's token."""
    trusted_proxies: Annotated[
        tuple[IPvAnyNetwork, ...], NoDecode, BeforeValidator(_split_list)
    ] = ()
    """The addresses or networks of your own [proxies](operations.md#behind-a-proxy)."""
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    """One of `debug`, `info`, `warning` and `error`."""
    workers: Count = 16
    """Turns that a process runs at once, for each platform."""
    takeover_seconds: Annotated[float, Field(ge=1)] = 15
    """How long a replica may be silent before others take its jobs."""
    user_questions_per_minute: Count = 20
    """The limit for each person or API session."""
    api_requests_per_minute: Count = 600
    """The limit for each token and client address."""
    platform_rate_limits: bool = True
    """Keep within Slack's and Teams' limits. Only load trials turn it off."""


class StorageSettings(BaseSettings):
    """Storage"""

    data_dir: Location = Field(
        default_factory=lambda: _own_folder("/var/lib", platformdirs.user_data_path(APP_NAME))
    )
    """Holds the embedded database and the keyword index. It is in the user's data folder, or
    for root `/var/lib/mydata-bot`."""
    cache_dir: Location = Field(
        default_factory=lambda: _own_folder("/var/cache", platformdirs.user_cache_path(APP_NAME))
    )
    """Holds programs and models. It is in the user's cache folder, or for root
    `/var/cache/mydata-bot`. Root runs Postgres as `nobody`, who must reach both folders."""
    offline: bool = False
    """Download nothing."""
    conda_channel: str = "conda-forge"
    """Where programs come from. It can be your mirror's address."""
    database_url: SecretStr | None = None
    """A database with pgvector 0.8 or later, instead of the embedded one."""
    postgres_host: str | None = None
    """The parts of `DATABASE_URL`."""
    postgres_port: Port = 5432
    postgres_db: str = "postgres"
    postgres_user: str = "postgres"
    postgres_password: SecretStr | None = None
    redis_url: SecretStr | None = None
    """A Redis for shared rate limits, and for checkpoints in its database 0."""
    redis_host: str | None = None
    """The parts of `REDIS_URL`."""
    redis_port: Port = 6379
    redis_db: Annotated[int, Field(ge=0)] = 0
    checkpoints: Literal["redis", "postgres"] | None = None
    """Where the agent's memory is kept: `redis` if there is one, or else `postgres`."""


class LibrarySettings(BaseSettings):
    """The library"""

    document_dir: Location | None = None
    """A folder of files to add at start."""
    sync_sources: SourceList = ()
    """Folders and remotes to [keep in step](library.md#sync-a-folder-or-a-drive)."""
    sync_minutes: Annotated[float, Field(gt=0)] = 15
    """The time between passes."""
    max_pdf_mb: Annotated[int, Field(ge=1, le=900)] = 200
    """Larger files are refused, whatever their format."""
    max_pdf_pages: Count = 5000
    ocr_languages: CommaList = ("kor", "eng")
    """Tesseract's language codes, or `none`."""
    glossary_file: Location | None = None
    """Your own [synonyms](library.md#improve-the-answers)."""
    retriever_top_k: Annotated[int, Field(ge=1, le=200)] = 16
    """Candidates from each retriever, and the most that are reranked."""
    retriever_top_n: Annotated[int, Field(ge=1, le=50)] = 5
    """Pages that a search returns."""


class ModelSettings(BaseSettings):
    """Models"""

    openai_api_key: SecretStr | None = None
    """Turns the [chat model](operations.md#add-a-chat-model) on."""
    openai_base_url: HttpUrl = OPENAI_URL
    """Another address turns it on too."""
    azure_managed_identity: bool = False
    """Sign in to Azure OpenAI as the machine, without a key."""
    azure_certificate: FilePath | None = None
    """Sign in to it with a PEM file that holds a certificate and its key. A user-assigned identity
    needs the client id too."""
    azure_tenant_id: str | None = None
    azure_client_id: str | None = None
    chat_model: str = "gpt-6-luna"
    """The model's name, or `none`."""
    chat_api: Literal["responses", "chat"] | None = None
    """The protocol: `responses` for OpenAI and Azure, and otherwise `chat`."""
    reasoning_effort: str | None = None
    """Passed to the model. On Chat Completions, set `none` for an OpenAI model that goes by
    another name, or it refuses tools."""
    small_chat_model: bool | None = None
    """Whether the model is small, where neither its name nor its server tells."""
    look_at_pictures: bool = True
    """Let the model see pages and screenshots, which are not masked."""
    claim_model: str | None = None
    """Who judges claims: `chat`, `local`, `none`, or the name or folder of a DeBERTa-v3 model
    with an `entailment` label. Unset, it is the chat model, and the local judge where that is
    small, absent or failing."""
    embedding_model: str | None = None
    """A hosted embedder, or `none`. With OpenAI itself it is `text-embedding-3-large`. A change
    embeds the library again."""
    rerank_model: str = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"
    """A BERT or RoBERTa cross-encoder on Hugging Face or in a folder, or one of FlashRank's
    names. `none` also stops the local embedder."""
    model_timeout_seconds: Annotated[float, Field(gt=0)] = 60
    """The longest wait for one call."""
    history_tokens: Count = 12_000
    """How much of a thread the model is sent."""
    max_tool_calls: Count = 8
    """The most tool calls in one turn, plugins included."""
    prompts_file: Location | None = None
    """YAML that replaces any keys of [`prompts.yaml`](../core/agent/prompts.yaml). A tool's name
    is a key too."""
    plugins_file: Location | None = None
    """Declares your [plugins](plugins.md)."""
    monthly_token_budget: Count | None = None
    """Past this many tokens in a month, answers are quotations."""
    input_token_price: Price = 0
    """What a million tokens cost, for `usage`. Cached ones cost as input does, unless it is set."""
    cached_token_price: Price | None = None
    output_token_price: Price = 0


class PeopleSettings(BaseSettings):
    """People"""

    oidc_issuer: HttpUrl | None = None
    """Your provider, for [company sign-on](access.md#set-up-company-sign-on)."""
    oidc_client_id: str | None = None
    oidc_client_secret: SecretStr | None = None
    oidc_groups_claim: str = "groups"
    """The claim that lists a person's groups."""
    allow_guests: bool = False
    """Answer guests, and where they can read."""
    allow_shared_channels: bool = False
    """Answer where another organisation can read."""
    mask_personal_data: bool = True
    """[Mask](access.md#personal-data) personal data in messages."""
    retention_days: Count = 400
    """Conversations are forgotten at this age."""


class PlatformSettings(BaseSettings):
    """Slack and Teams"""

    slack_bot_token: SecretStr | None = None
    """Turns [Slack](slack.md) on."""
    slack_app_token: SecretStr | None = None
    """Receives events by Socket Mode."""
    slack_signing_secret: SecretStr | None = None
    """Receives them by HTTP instead."""
    slack_admins: CommaList = ()
    """The admins' member ids."""
    slack_api_url: HttpUrl = "https://slack.com/api/"
    """Files are fetched only from Slack's hosts and this one."""
    teams_app_id: str | None = None
    """These turn [Teams](teams.md) on."""
    teams_tenant_id: str | None = None
    teams_app_password: SecretStr | None = None
    teams_certificate: Path | None = None
    """A PEM file, instead of the password."""
    teams_managed_identity: bool = False
    """The host's identity, instead of the password."""
    teams_admins: CommaList = ()
    """The admins' Entra object ids."""
    teams_openid_url: HttpUrl = "https://login.botframework.com/v1/.well-known/openidconfiguration"
    """Where Microsoft publishes its signing keys."""
    teams_token_url: HttpUrl | None = None
    """Where the bot gets its tokens, outside Microsoft's public cloud."""
    teams_file_origins: CommaList = ("https://*.sharepoint.com",)
    """Files travel only to and from these."""
