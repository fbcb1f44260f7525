"""The plain recipe, as such bots usually ship it, and its embedder behind OpenAI's API."""

from contextlib import asynccontextmanager
from pathlib import Path

import numpy as np
import onnxruntime
import pymupdf
from aiohttp import web
from aiohttp.test_utils import TestServer
from flashrank import Ranker, RerankRequest
from flashrank.Config import model_file_map
from huggingface_hub import snapshot_download
from langchain_text_splitters import RecursiveCharacterTextSplitter
from rank_bm25 import BM25Okapi
from tokenizers import Tokenizer

from infra.models.onnx_encoder import Encoder
from tests.standins.embeddings import Embeddings

EMBEDDER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
EMBEDDER_TOKENS = 128
RERANKED = 20
FUSION_OFFSET = 60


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


class PlainRecipe:
    """It reranks with the same quantised model as we do, so times compare like with like."""

    def __init__(self, pdfs, settings, embedder):
        splitter = RecursiveCharacterTextSplitter(chunk_size=512, chunk_overlap=128)
        self._chunks = [
            {"place": (name, page.number + 1), "text": text}
            for name, path in pdfs.items()
            for page in pymupdf.open(path)
            for text in splitter.split_text(page.get_text())
        ]
        self._bm25 = BM25Okapi([chunk["text"].split() for chunk in self._chunks])
        self._embedder = embedder
        if embedder:
            self._vectors = np.array([embedder.vector(chunk["text"]) for chunk in self._chunks])
        name = settings.rerank_model.replace("/", "--")
        model_file_map[name] = "model.onnx"
        self._ranker = Ranker(name, cache_dir=str(settings.cache_dir / "models"))
        # Threads that spin while they wait would cost the recipe dearly on a busy machine.
        options = onnxruntime.SessionOptions()
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        model = self._ranker.model_dir / "model.onnx"
        self._ranker.session = onnxruntime.InferenceSession(model, options)

    def keyword_scores(self, question):
        return self._bm25.get_scores(question.split())

    def find(self, question):
        scores = [self.keyword_scores(question)]
        if self._embedder:
            scores.append(self._vectors @ self._embedder.vector(question))
        fused = np.zeros(len(self._chunks))
        for retriever in scores:
            fused[np.argsort(-retriever)[:RERANKED]] += 1 / (FUSION_OFFSET + np.arange(RERANKED))
        candidates = [dict(self._chunks[i]) for i in np.argsort(-fused)[:RERANKED]]
        ranked = self._ranker.rerank(RerankRequest(question, candidates))
        return list(dict.fromkeys(chunk["place"] for chunk in ranked))
