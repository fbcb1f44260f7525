"""OpenAI's /v1/embeddings with its limits. Add `Embeddings().routes()` to an aiohttp app."""

import asyncio
import base64
import re
import zlib

import numpy as np
from aiohttp import web

MAX_INPUTS = 2048
MAX_INPUT_TOKENS = 8192
MAX_REQUEST_TOKENS = 300_000


class Embeddings:
    """Texts that share words get near vectors. `meanings` makes one word stand for another."""

    def __init__(self, dimensions=3072, meanings=None, api_key=None):
        self.dimensions = dimensions
        self.meanings = meanings or {}
        self.api_key = api_key
        self.embedded = []
        """(model, text) for every text that was given a vector."""
        self.requests = 0
        self.rate_limited = 0
        """This many of the next requests get a 429."""
        self.is_down = False
        self.delay_seconds = 0

    def routes(self):
        return [web.post("/v1/embeddings", self._answer)]

    def vector(self, text):
        vector = np.full(self.dimensions, 1e-3, dtype=np.float32)
        for word in re.findall(r"\w+", text.lower()):
            vector[zlib.crc32(self.meanings.get(word, word).encode()) % self.dimensions] += 1
        return vector / np.linalg.norm(vector)

    async def _answer(self, request):
        self.requests += 1
        body = await request.json()
        await asyncio.sleep(self.delay_seconds)
        if self.api_key and request.headers.get("Authorization") != f"Bearer {self.api_key}":
            return _error(401, "Incorrect API key provided")
        if self.is_down:
            return _error(503, "The server is overloaded")
        if self.rate_limited:
            self.rate_limited -= 1
            return _error(429, "Rate limit reached")
        texts = [body["input"]] if isinstance(body["input"], str) else body["input"]
        if not 0 < len(texts) <= MAX_INPUTS or not all(isinstance(t, str) and t for t in texts):
            return _error(400, "'$.input' is invalid")
        tokens = [len(text.encode()) for text in texts]  # at worst, a token a byte
        if max(tokens) > MAX_INPUT_TOKENS or sum(tokens) > MAX_REQUEST_TOKENS:
            return _error(400, "Too many tokens")
        self.embedded += [(body["model"], text) for text in texts]
        as_base64 = body.get("encoding_format") == "base64"
        data = [
            {
                "object": "embedding",
                "index": index,
                "embedding": base64.b64encode(vector).decode() if as_base64 else vector.tolist(),
            }
            for index, vector in enumerate(map(self.vector, texts))
        ]
        usage = {"prompt_tokens": sum(tokens), "total_tokens": sum(tokens)}
        return web.json_response(
            {"object": "list", "data": data, "model": body["model"], "usage": usage}
        )


def _error(status, message):
    return web.json_response(
        {"error": {"message": message, "type": "error", "param": None, "code": None}},
        status=status,
        headers={"retry-after-ms": "10"},
    )
