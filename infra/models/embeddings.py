"""Embeddings from OpenAI, or any server with its API. Slow to import, so imported on first use."""

import math
from collections.abc import Sequence

import openai
from langchain_openai import OpenAIEmbeddings

from infra.errors import UserError
from infra.settings import Settings

# A token is at least a byte, so a text stays within OpenAI's 8,192 tokens, and 75 texts within
# its 300,000 a call.
MAX_TEXT_BYTES = 4000
# The client backs off between tries, for as long as a 429's Retry-After asks.
BATCH_RETRIES = 6


class EmbeddingsError(UserError):
    pass


class HostedEmbedder:
    def __init__(self, settings: Settings, model: str) -> None:
        def client(retries: int) -> OpenAIEmbeddings:
            return OpenAIEmbeddings(
                model=model,
                openai_api_key=settings.model_api_key,
                openai_api_base=settings.openai_base_url,
                request_timeout=settings.model_timeout_seconds,
                max_retries=retries,
                check_embedding_ctx_length=False,  # which would download tiktoken's table
            )

        self._host = settings.model_host
        self._patient = client(BATCH_RETRIES)
        self._hasty = client(0)

    async def embed_batch(self, texts: Sequence[str]) -> list[list[float]]:
        return await self._embed(self._patient, texts)

    async def embed_queries(self, texts: Sequence[str]) -> list[list[float]]:
        """One try only: someone is waiting."""
        return await self._embed(self._hasty, texts)

    async def _embed(self, client: OpenAIEmbeddings, texts: Sequence[str]) -> list[list[float]]:
        cut = [text.encode()[:MAX_TEXT_BYTES].decode(errors="ignore") for text in texts]
        # The server's own words are left out of these errors: they can repeat the key or the text.
        try:
            vectors = await client.aembed_documents(cut)
        except openai.APIStatusError as error:
            raise EmbeddingsError(f"{self._host} answered {error.status_code}") from None
        except openai.APIConnectionError:
            raise EmbeddingsError(f"{self._host} did not answer") from None
        except (ValueError, TypeError, AttributeError, KeyError):
            vectors = []
        if len(vectors) != len(texts):
            raise EmbeddingsError(f"{self._host} did not send one embedding for each text")
        is_usable = all(vector and all(map(math.isfinite, vector)) for vector in vectors)
        if not is_usable or len(set(map(len, vectors))) > 1:
            raise EmbeddingsError(f"{self._host} sent empty, uneven or infinite embeddings")
        return vectors
