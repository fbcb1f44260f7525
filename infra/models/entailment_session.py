"""The entailment model at work, on one core a call. Slow to import, so imported when loaded."""

import json
import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from sentencepiece import SentencePieceProcessor

CONFIG = "config.json"
GRAPH = "model.onnx"
TOKENIZER = "sentencepiece.model"
WORD_VECTORS = "words.npy"


class EntailmentSession:
    def __init__(self, folder: Path) -> None:
        self._config = json.loads((folder / CONFIG).read_bytes())
        labels = self._config["id2label"]
        self.labels = [labels[str(number)].lower() for number in range(len(labels))]
        self._tokenizer = SentencePieceProcessor(model_file=str(folder / TOKENIZER))
        self._words = np.load(folder / WORD_VECTORS, mmap_mode="r")
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        # An arena would keep, for ever, the memory that the longest text needed.
        options.enable_cpu_mem_arena = False
        self._session = onnxruntime.InferenceSession(folder / GRAPH, options)
        self.logits("A model that cannot run is better found out now.", "It runs.")

    def chances(self, premise: str, claim: str) -> dict[str, float]:
        """The probability of each label."""
        logits = self.logits(premise, claim)
        odds = np.exp(logits - logits.max())
        return dict(zip(self.labels, (odds / odds.sum()).tolist(), strict=True))

    def logits(self, premise: str, claim: str) -> NDArray[np.float32]:
        tokens = self.tokens(premise, claim)
        buckets = self._buckets(len(tokens))
        picks = (buckets - buckets.min()).astype(np.int32)
        shape = (self._config["num_attention_heads"], *picks.shape)
        inputs = {
            "words": self._vectors(tokens),
            "buckets": np.arange(buckets.min(), buckets.max() + 1, dtype=np.int64),
            "to_key": np.broadcast_to(picks, shape).copy(),
            "to_query": np.broadcast_to(picks.T, shape).copy(),
        }
        return np.asarray(self._session.run(None, inputs)[0][0])

    def tokens(self, premise: str, claim: str) -> list[int]:
        """A premise that is too long loses its end. A claim is never cut."""
        start, separator = map(self._tokenizer.piece_to_id, ("[CLS]", "[SEP]"))
        source, said = self._tokenizer.encode(premise), self._tokenizer.encode(claim)
        room = max(self._config["max_position_embeddings"] - len(said) - 3, 0)
        return [start, *source[:room], separator, *said, separator]

    def likeness(self, claim: str, texts: Sequence[str]) -> list[float]:
        """How near each text's words are to the claim's, in any language. Rough, but cheap."""
        wanted = self._vectors(self._tokenizer.encode(claim))
        held = [self._vectors(self._tokenizer.encode(text) or [0]) for text in texts]
        centre = np.concatenate([wanted, *held]).mean(0)

        def directions(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
            moved = vectors - centre
            return np.asarray(moved / (np.linalg.norm(moved, axis=1, keepdims=True) + 1e-9))

        wanted = directions(wanted)
        nearest = np.array([(wanted @ directions(vectors).T).max(1) for vectors in held])
        # A word counts where it is nearer to one text than to the others.
        return list(np.maximum(nearest - nearest.mean(0), 0).mean(1).tolist())

    def _vectors(self, tokens: Sequence[int]) -> NDArray[np.float32]:
        return np.asarray(self._words[tokens], dtype=np.float32)

    def _buckets(self, length: int) -> NDArray[np.int64]:
        """Each near distance has a bucket of its own. Far ones share theirs, on a log scale."""
        span = self._config["position_buckets"]
        near, farthest = span // 2, self._config["max_position_embeddings"] - 1
        distances = np.subtract.outer(np.arange(length), np.arange(length))
        size = np.abs(distances)
        far = np.log(np.maximum(size, near) / near) / math.log(farthest / near) * (near - 1)
        buckets = np.where(size <= near, distances, (np.ceil(far) + near) * np.sign(distances))
        return np.asarray(np.clip(buckets + span, 0, 2 * span - 1), dtype=np.int64)
