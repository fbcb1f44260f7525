"""Put a model into a folder, ready to run. Run as a child process: KIND NAME FOLDER.

A child, because converting takes over a gigabyte for a moment, and because a download can be
stopped only by ending its process.
"""

import hashlib
import json
import shutil
import sys
from pathlib import Path

from filelock import FileLock
from flashrank import Ranker
from flashrank.Config import model_file_map
from huggingface_hub import snapshot_download

from infra.models.onnx_encoder import Encoder
from infra.models.sessions import VOCABULARY_DIGEST

TOKENIZER_FILES = (
    "config.json",
    "tokenizer.json",
    "tokenizer_config.json",
    "special_tokens_map.json",
)


def fetch(kind: str, name: str, folder: Path) -> None:
    """The folder appears whole or not at all; what an interrupted run left is reused or cleared."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    scratch = folder.with_name(f"{folder.name}.partial")
    with FileLock(f"{folder}.lock"):
        if folder.exists():
            return
        built = scratch / "built"
        shutil.rmtree(built, ignore_errors=True)
        built.mkdir(parents=True)
        if name in model_file_map:
            Ranker(name, cache_dir=str(built))
            built /= name
        else:
            _convert(kind, _checkpoint(name, scratch / "download"), built)
        built.rename(folder)
        shutil.rmtree(scratch)


def _checkpoint(name: str, download: Path) -> Path:
    if Path(name).is_dir():
        return Path(name)
    wanted = [*TOKENIZER_FILES, "model.safetensors"]
    snapshot_download(name, allow_patterns=wanted, local_dir=download)
    return download


def _convert(kind: str, checkpoint: Path, target: Path) -> None:
    for name in TOKENIZER_FILES:
        shutil.copyfile(checkpoint / name, target / name)
    vocabulary = json.loads((target / "tokenizer.json").read_bytes())["model"]["vocab"]
    digest = hashlib.sha256(json.dumps(vocabulary).encode()).hexdigest()
    (target / VOCABULARY_DIGEST).write_text(digest)
    encoder = Encoder(checkpoint)
    output = encoder.logits() if kind == "reranker" else encoder.first_state()
    encoder.save(output, target / "model.onnx")


if __name__ == "__main__":
    try:
        fetch(sys.argv[1], sys.argv[2], Path(sys.argv[3]))
    except Exception as error:  # whatever it is, the parent reports it and search goes on
        print(str(error).strip().partition("\n")[0] or type(error).__name__)
        sys.exit(1)
