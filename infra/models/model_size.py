"""Whether the chat model is a small one, which does better with a short prompt and no tools."""

import re

import openai

from infra.settings import Settings

SMALL_BELOW_PARAMETERS = 3e9
ASKING_SECONDS = 5

# As in "qwen3:0.6b" and "granite-4.0-350m". In "30b-a3b" the first size is the model's own, and in
# "qwen2.5-14b-1m" the second is the length of its context.
_SIZE_IN_NAME = re.compile(r"(?<![a-z\d.])(?:(\d+(?:\.\d+)?)b|(\d{3})m)(?![a-z\d])", re.IGNORECASE)


class ModelSize:
    def __init__(self, settings: Settings, name: str, client: openai.AsyncOpenAI) -> None:
        self._name = name
        self._client = client.with_options(timeout=ASKING_SECONDS, max_retries=0)
        self._is_small = settings.small_chat_model

    async def is_small(self) -> bool:
        if self._is_small is None:
            try:
                parameters = _parameters_in(self._name) or await self._ask_server()
            except (openai.APIConnectionError, openai.InternalServerError):
                return False  # The server may still be starting, so it is asked again next time.
            self._is_small = parameters is not None and parameters < SMALL_BELOW_PARAMETERS
        return self._is_small

    async def _ask_server(self) -> float | None:
        """llama-server tells the size in its list of models, and answers to any model's name."""
        try:
            listed = (await self._client.models.list()).data
            [model] = [model for model in listed if model.id == self._name or len(listed) == 1]
            return _parameters_in(model.id) or float(model.model_dump()["meta"]["n_params"])
        except (openai.APIConnectionError, openai.InternalServerError):
            raise
        except Exception:  # Other servers have no such list, or tell no size in it.
            return None


def _parameters_in(name: str) -> float | None:
    if size := _SIZE_IN_NAME.search(name):
        return float(size[1]) * 1e9 if size[1] else float(size[2]) * 1e6
    return None
