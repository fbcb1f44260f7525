"""FlashRank on a folder of our choosing. Imported only when a reranker is loaded."""

import logging
import math
from pathlib import Path

import onnxruntime
from flashrank import Ranker, RerankRequest

MAX_TOKENS = 512
_SMALLEST = 1e-7


class RankerSession(Ranker):  # type: ignore[misc]
    def __init__(self, folder: Path) -> None:
        # FlashRank's own constructor knows only its own models, reconfigures logging, and lets
        # each call spin on every core.
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self.logger = logging.getLogger(__name__)
        self.llm_model = None
        self.model_dir = folder
        self.session = onnxruntime.InferenceSession(min(folder.glob("*.onnx")), options)
        self.tokenizer = self._get_tokenizer(MAX_TOKENS)
        self.score("Does it run?", "A model that cannot is better found out now.")

    def score(self, question: str, passage: str) -> float:
        [result] = self.rerank(RerankRequest(question, [{"text": passage}]))
        probability = min(max(float(result["score"]), _SMALLEST), 1 - _SMALLEST)
        return math.log(probability / (1 - probability))
