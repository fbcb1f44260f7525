"""A DeBERTa-v3 classifier as an ONNX graph, written without PyTorch.

The graph reads one text. It takes the text's word vectors and not its tokens, so that the table
of word vectors, which is two thirds of the model, can stay on disk.
"""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
import onnx
from numpy.typing import ArrayLike, NDArray
from onnx import TensorProto, helper, numpy_helper

Weights = NDArray[np.float32]

_FUSED = "com.microsoft"
# Full-range products overflow on processors without VNNI.
_LARGEST_WEIGHT = 63
_TINY = 1e-12


class DebertaGraph:
    """Each private method adds nodes and returns the name of their output."""

    def __init__(
        self,
        config: Mapping[str, Any],
        weights: Mapping[str, NDArray[Any]],
        *,
        quantized: bool = True,
    ) -> None:
        self._quantized = quantized
        self._config = config
        self._weights = {name.removeprefix("deberta."): value for name, value in weights.items()}
        self._heads = config["num_attention_heads"]
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []

    def build(self) -> onnx.ModelProto:
        states = self._norm("embeddings", "words")
        distances = self._distance_vectors()
        layers = self._config["num_hidden_layers"]
        for number in range(layers):
            states = self._layer(f"encoder.layer.{number}", states, distances, number == layers - 1)
        pooled = self._node("Gelu", self._linear("pooler.dense", states), domain=_FUSED)
        logits = self._node(
            "Gemm", pooled, *map(self._constant, self._pair("classifier")), transB=1
        )
        inputs = [
            helper.make_tensor_value_info("words", TensorProto.FLOAT, ["tokens", "width"]),
            # The distance buckets that occur in the text, and which of them each two tokens have.
            helper.make_tensor_value_info("buckets", TensorProto.INT64, ["buckets"]),
            *(
                helper.make_tensor_value_info(
                    name, TensorProto.INT32, ["heads", "tokens", "tokens"]
                )
                for name in ("to_key", "to_query")
            ),
        ]
        output = helper.make_tensor_value_info(logits, TensorProto.FLOAT, None)
        graph = helper.make_graph(self._nodes, "deberta", inputs, [output], self._constants)
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=8)

    def _distance_vectors(self) -> Weights:
        vectors = self._weights["encoder.rel_embeddings.weight"].astype(np.float32)
        weight, bias = self._pair("encoder.LayerNorm")
        spread = np.sqrt(vectors.var(-1, keepdims=True) + self._config["layer_norm_eps"])
        return np.asarray((vectors - vectors.mean(-1, keepdims=True)) / spread * weight + bias)

    def _layer(self, name: str, states: str, distances: Weights, is_last: bool) -> str:
        attended = self._attention(f"{name}.attention.self", states, distances)
        if is_last:
            # The verdict is read from the first token alone.
            first = self._constant([0])
            attended, states = (self._node("Gather", both, first) for both in (attended, states))
        attended = self._linear(f"{name}.attention.output.dense", attended)
        states = self._norm(f"{name}.attention.output", self._node("Add", attended, states))
        wide = self._node("Gelu", self._linear(f"{name}.intermediate.dense", states), domain=_FUSED)
        narrow = self._linear(f"{name}.output.dense", wide)
        return self._norm(f"{name}.output", self._node("Add", narrow, states))

    def _attention(self, name: str, states: str, distances: Weights) -> str:
        """Each score has three parts: word to word, word to distance, and distance to word."""
        query, key, value = (
            self._by_head(self._linear(f"{name}.{part}_proj", states))
            for part in ("query", "key", "value")
        )
        scale = 1 / math.sqrt(3 * distances.shape[1] / self._heads)

        def with_distances(words: str, part: str, picks: str) -> str:
            weight, bias = self._pair(f"{name}.{part}_proj")
            table = (distances @ weight.T + bias).reshape(len(distances), self._heads, -1)
            used = self._node("Gather", self._constant(table.transpose(1, 0, 2)), "buckets", axis=1)
            scores = self._node("FusedMatMul", words, used, domain=_FUSED, transB=1, alpha=scale)
            return self._node("GatherElements", scores, picks, axis=2)

        scores = self._node(
            "Sum",
            self._node("FusedMatMul", query, key, domain=_FUSED, transB=1, alpha=scale),
            with_distances(query, "key", "to_key"),
            self._node("Transpose", with_distances(key, "query", "to_query"), perm=[0, 2, 1]),
        )
        attended = self._node("MatMul", self._node("Softmax", scores), value)
        by_token = self._node("Transpose", attended, perm=[1, 0, 2])
        return self._node("Reshape", by_token, self._constant([0, -1]))

    def _by_head(self, values: str) -> str:
        split = self._node("Reshape", values, self._constant([0, self._heads, -1]))
        return self._node("Transpose", split, perm=[1, 0, 2])

    def _linear(self, name: str, values: str) -> str:
        """In 8 bits, which needs care: DeBERTa has a few huge activations.

        With one scale for a whole text all the others vanish, and half of the verdicts change.
        So each token is scaled by itself, after each input is scaled by how much it matters.
        """
        weight, bias = self._pair(name)
        if not self._quantized:
            return self._node("Gemm", values, *map(self._constant, (weight, bias)), transB=1)
        importance = np.sqrt((weight**2).mean(0)) + _TINY
        weight /= importance
        values = self._node("Mul", values, self._constant(importance))
        largest = self._node("ReduceMax", self._node("Abs", values), axes=[1])
        scales = np.abs(weight).max(1) / _LARGEST_WEIGHT + _TINY
        product = self._node(
            "DynamicQuantizeMatMul",
            self._node("Div", values, largest),
            self._constant(np.round(weight.T / scales).astype(np.int8)),
            self._constant(scales),
            domain=_FUSED,
        )
        return self._node("Add", self._node("Mul", product, largest), self._constant(bias))

    def _norm(self, name: str, values: str) -> str:
        constants = map(self._constant, self._pair(f"{name}.LayerNorm"))
        epsilon = self._config["layer_norm_eps"]
        return self._node("LayerNormalization", values, *constants, epsilon=epsilon)

    def _pair(self, name: str) -> tuple[Weights, Weights]:
        weight, bias = (self._weights[f"{name}.{part}"] for part in ("weight", "bias"))
        return weight.astype(np.float32), bias.astype(np.float32)

    def _constant(self, value: ArrayLike) -> str:
        name = f"constant_{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.asarray(value), name))
        return name

    def _node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        name = f"{operator}_{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, inputs, [name], name, **attributes))
        return name
