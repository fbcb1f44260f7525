"""Turning a DeBERTa-v3 entailment checkpoint into the folder that `EntailmentSession` opens."""

import base64
import json
import shutil
from pathlib import Path

import numpy as np
import onnx
from safetensors.numpy import load_file
from sentencepiece.sentencepiece_model_pb2 import ModelProto  # type: ignore[attr-defined]

from infra.models.deberta_graph import DebertaGraph
from infra.models.entailment_session import CONFIG, GRAPH, TOKENIZER, WORD_VECTORS

_ARCHITECTURE = {
    "model_type": "deberta-v2",
    "norm_rel_ebd": "layer_norm",
    "position_biased_input": False,
    "share_att_key": True,
    "type_vocab_size": 0,
}


def convert(checkpoint: Path, target: Path, *, quantized: bool = True) -> None:
    config = json.loads((checkpoint / CONFIG).read_bytes())
    is_known = all(config.get(key) == value for key, value in _ARCHITECTURE.items())
    if not is_known or config.get("conv_kernel_size"):
        raise ValueError("only DeBERTa-v3 models can check claims")
    if "entailment" not in map(str.lower, config.get("id2label", {}).values()):
        raise ValueError("the model has no label called entailment")
    shutil.copyfile(checkpoint / CONFIG, target / CONFIG)
    (target / TOKENIZER).write_bytes(_sentencepiece_model(checkpoint / "tokenizer.json"))
    weights = load_file(checkpoint / "model.safetensors")
    words = weights.pop("deberta.embeddings.word_embeddings.weight")
    np.save(target / WORD_VECTORS, words.astype(np.float16, copy=False))
    del words
    onnx.save(DebertaGraph(config, weights, quantized=quantized).build(), target / GRAPH)


def _sentencepiece_model(path: Path) -> bytes:
    """The same vocabulary takes a sixth of the memory under SentencePiece."""
    tokenizer = json.loads(path.read_bytes())
    model = ModelProto()
    kinds = ModelProto.SentencePiece
    # As control pieces, "[SEP]" and its like are plain text when a document or a claim has them.
    special = {token["id"]: kinds.CONTROL for token in tokenizer["added_tokens"]}
    special[tokenizer["model"]["unk_id"]] = kinds.UNKNOWN
    for number, (piece, score) in enumerate(tokenizer["model"]["vocab"]):
        model.pieces.add(piece=piece, score=score, type=special.get(number, kinds.NORMAL))
    for step in tokenizer["normalizer"]["normalizers"]:
        if step["type"] == "Precompiled":
            model.normalizer_spec.precompiled_charsmap = base64.b64decode(
                step["precompiled_charsmap"]
            )
    return bytes(model.SerializeToString())
