"""The local models at work, on one core a call. Slow to import, so imported when one is loaded."""

import logging
import math
from pathlib import Path

import numpy as np
import onnxruntime
from flashrank import Ranker, RerankRequest
from tokenizers import Tokenizer

MAX_TOKENS = 512
VOCABULARY_DIGEST = "vocabulary.sha256"
_SMALLEST = 1e-7


def _session(folder: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(min(folder.glob("*.onnx")), options)


class RerankerSession(Ranker):  # type: ignore[misc]
    def __init__(self, folder: Path) -> None:
        # FlashRank's own constructor knows only its own models, reconfigures logging, and lets
        # each call spin on every core.
        self.logger = logging.getLogger(__name__)
        self.llm_model = None
        self.model_dir = folder
        self.session = _session(folder)
        self.tokenizer = self._get_tokenizer(MAX_TOKENS)
        self.score("Does it run?", "A model that cannot is better found out now.")

    def score(self, question: str, passage: str) -> float:
        [result] = self.rerank(RerankRequest(question, [{"text": passage}]))
        probability = min(max(float(result["score"]), _SMALLEST), 1 - _SMALLEST)
        return math.log(probability / (1 - probability))


class EmbedderSession:
    def __init__(self, folder: Path, reranker: RerankerSession | None) -> None:
        self._session = _session(folder)
        # A multilingual tokenizer takes 300 MB, more than either model.
        if reranker and _vocabulary(reranker.model_dir) == _vocabulary(folder):
            self._tokenizer = reranker.tokenizer
        else:
            self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
            self._tokenizer.enable_truncation(MAX_TOKENS)

    def embed(self, text: str) -> list[float]:
        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        [vectors] = self._session.run(None, {"input_ids": ids, "attention_mask": np.ones_like(ids)})
        return list(vectors[0].tolist())


def _vocabulary(folder: Path) -> str | None:
    digest = folder / VOCABULARY_DIGEST
    return digest.read_text() if digest.exists() else None
