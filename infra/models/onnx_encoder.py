"""A BERT or XLM-RoBERTa checkpoint as an ONNX graph, written without PyTorch."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import ArrayLike, NDArray
from onnx import TensorProto, helper, numpy_helper
from onnxruntime.quantization import QuantType, quantize_dynamic
from safetensors.numpy import load_file

_FUSED = "com.microsoft"


class Encoder:
    """Builds the graph. Each method adds nodes and returns the name of their output."""

    def __init__(self, checkpoint: Path) -> None:
        self._config = json.loads((checkpoint / "config.json").read_text(encoding="utf-8"))
        if self._config.get("model_type") not in ("bert", "roberta", "xlm-roberta"):
            raise ValueError("only BERT and RoBERTa models can be converted")
        self._is_bert = self._config["model_type"] == "bert"
        self._weights = {
            name.removeprefix("bert.").removeprefix("roberta."): value
            for name, value in load_file(checkpoint / "model.safetensors").items()
        }
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []

    def states(self) -> str:
        """One vector a token."""
        mask = self._node("Cast", "attention_mask", to=TensorProto.INT32)
        states = self._embeddings()
        for number in range(self._config["num_hidden_layers"]):
            states = self._layer(f"encoder.layer.{number}", states, mask)
        return states

    def first_state(self) -> str:
        """One vector a text: its first token's."""
        return self._node("Gather", self.states(), self._constant(0), axis=1)

    def logits(self) -> str:
        """A cross-encoder's verdict on each pair of texts."""
        dense, out = (
            ("pooler.dense", "classifier")
            if self._is_bert
            else ("classifier.dense", "classifier.out_proj")
        )
        if f"{out}.weight" not in self._weights:
            raise ValueError("the model is not a cross-encoder")
        return self._linear(out, self._node("Tanh", self._linear(dense, self.first_state())))

    def save(self, output: str, path: Path, *, quantized: bool = True) -> None:
        names = ["input_ids", "attention_mask"] + ["token_type_ids"] * self._is_bert
        graph = helper.make_graph(
            self._nodes,
            "encoder",
            [
                helper.make_tensor_value_info(n, TensorProto.INT64, ["texts", "tokens"])
                for n in names
            ],
            [helper.make_tensor_value_info(output, TensorProto.FLOAT, None)],
            self._constants,
        )
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=8)
        if not quantized:
            onnx.save(model, path)
            return
        quantize_dynamic(
            model,
            path,
            weight_type=QuantType.QInt8,
            per_channel=True,
            reduce_range=True,  # full-range products overflow on processors without VNNI
            extra_options={"DefaultTensorType": TensorProto.FLOAT},
        )

    def _embeddings(self) -> str:
        def table(kind: str) -> NDArray[np.float32]:
            return self._weight(f"embeddings.{kind}_embeddings.weight")

        first_position = 0 if self._is_bert else self._config["pad_token_id"] + 1
        positions = self._node(
            "Slice",
            self._constant(table("position")[first_position:]),
            self._constant([0]),
            self._node("Shape", "input_ids", start=1),
        )
        types = (
            self._node("Gather", self._constant(table("token_type")), "token_type_ids")
            if self._is_bert
            else self._constant(table("token_type")[0])
        )
        words = self._node("Gather", self._constant(table("word")), "input_ids")
        return self._add_and_norm("embeddings", self._node("Add", words, types), positions)

    def _layer(self, name: str, states: str, mask: str) -> str:
        parts = [f"{name}.attention.self.{part}" for part in ("query", "key", "value")]
        attended = self._node(
            "Attention",
            states,
            self._constant(np.concatenate([self._weight(f"{p}.weight") for p in parts]).T),
            self._constant(np.concatenate([self._weight(f"{p}.bias") for p in parts])),
            mask,
            domain=_FUSED,
            num_heads=self._config["num_attention_heads"],
        )
        attended = self._linear(f"{name}.attention.output.dense", attended)
        states = self._add_and_norm(f"{name}.attention.output", attended, states)
        wide = self._node("Gelu", self._linear(f"{name}.intermediate.dense", states), domain=_FUSED)
        narrow = self._linear(f"{name}.output.dense", wide)
        return self._add_and_norm(f"{name}.output", narrow, states)

    def _linear(self, name: str, values: str) -> str:
        product = self._node("MatMul", values, self._constant(self._weight(f"{name}.weight").T))
        return self._node("Add", product, self._constant(self._weight(f"{name}.bias")))

    def _add_and_norm(self, name: str, left: str, right: str) -> str:
        return self._node(
            "LayerNormalization",
            self._node("Add", left, right),
            self._constant(self._weight(f"{name}.LayerNorm.weight")),
            self._constant(self._weight(f"{name}.LayerNorm.bias")),
            epsilon=self._config["layer_norm_eps"],
        )

    def _weight(self, name: str) -> NDArray[np.float32]:
        return self._weights.pop(name).astype(np.float32, copy=False)

    def _constant(self, value: ArrayLike) -> str:
        name = f"constant_{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.asarray(value), name))
        return name

    def _node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        name = f"{operator}_{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, inputs, [name], name, **attributes))
        return name
