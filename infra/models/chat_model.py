"""The chat model: OpenAI, or any server that speaks its protocol."""

from langchain_openai import ChatOpenAI

from infra.settings import Settings


def build_chat_model(settings: Settings, name: str) -> ChatOpenAI:
    return ChatOpenAI(
        model=name,
        api_key=settings.model_api_key,
        base_url=settings.openai_base_url,
        timeout=settings.model_timeout_seconds,
        max_retries=2,
        # Compatible servers offer chat completions, and seldom the Responses API.
        use_responses_api=False,
    )


def failure_of(error: Exception) -> str:
    """The kind of failure, without the server's own words, which can repeat the key or the text."""
    return f"{type(error).__name__} {getattr(error, 'status_code', '')}".strip()
