"""A weak embedding model behind OpenAI's API, to show that hosting one does no harm."""

from contextlib import asynccontextmanager
from pathlib import Path

import numpy as np
import onnxruntime
from aiohttp import web
from aiohttp.test_utils import TestServer
from huggingface_hub import snapshot_download
from tokenizers import Tokenizer

from infra.models.onnx_encoder import Encoder
from tests.standins.embeddings import Embeddings

EMBEDDER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
EMBEDDER_TOKENS = 128


class MiniLm:
    def __init__(self, settings):
        folder = settings.cache_dir / "benchmarks" / Path(EMBEDDER).name
        if not (folder / "model.onnx").exists():
            files = ["config.json", "tokenizer.json", "model.safetensors"]
            snapshot_download(EMBEDDER, allow_patterns=files, local_dir=folder)
            encoder = Encoder(folder)
            encoder.save(encoder.states(), folder / "model.onnx")
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(folder / "model.onnx", options)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.enable_truncation(EMBEDDER_TOKENS)

    def vector(self, text):
        ids = np.array([self._tokenizer.encode(text).ids])
        inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        mean = self._session.run(None, inputs)[0][0].mean(axis=0)
        return mean / np.linalg.norm(mean)

    @asynccontextmanager
    async def served(self):
        """The settings that make it the hosted embedding model."""
        stand_in = Embeddings()
        stand_in.vector = self.vector
        app = web.Application()
        app.add_routes(stand_in.routes())
        async with TestServer(app) as server:
            yield {"openai_base_url": str(server.make_url("/v1")), "embedding_model": EMBEDDER}
