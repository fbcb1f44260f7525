"""Put a reranker into a folder that FlashRank can load. Run as a child process: NAME FOLDER.

A child, because converting takes over a gigabyte for a moment, and because a download can be
stopped only by ending its process.
"""

import shutil
import sys
from pathlib import Path

from filelock import FileLock
from flashrank import Ranker
from flashrank.Config import model_file_map
from huggingface_hub import snapshot_download

from infra.onnx_encoder import Encoder

TOKENIZER_FILES = (
    "config.json",
    "tokenizer.json",
    "tokenizer_config.json",
    "special_tokens_map.json",
)


def fetch(name: str, folder: Path) -> None:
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
            _convert(_checkpoint(name, scratch / "download"), built)
        built.rename(folder)
        shutil.rmtree(scratch)


def _checkpoint(name: str, download: Path) -> Path:
    if Path(name).is_dir():
        return Path(name)
    wanted = [*TOKENIZER_FILES, "model.safetensors"]
    snapshot_download(name, allow_patterns=wanted, local_dir=download)
    return download


def _convert(checkpoint: Path, target: Path) -> None:
    for name in TOKENIZER_FILES:
        shutil.copyfile(checkpoint / name, target / name)
    encoder = Encoder(checkpoint)
    encoder.save(encoder.logits(), target / "model.onnx")


if __name__ == "__main__":
    try:
        fetch(sys.argv[1], Path(sys.argv[2]))
    except Exception as error:  # whatever it is, the parent reports it and search goes on
        print(str(error).strip().partition("\n")[0] or type(error).__name__)
        sys.exit(1)
