"""Put a model into a folder, ready to run. Run as a child process: NAME FOLDER CONVERTER FILE...

A child, because converting takes over a gigabyte for a moment, and because a download can be
stopped only by ending its process.
"""

import hashlib
import json
import pkgutil
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from filelock import FileLock
from flashrank import Ranker
from flashrank.Config import model_file_map
from huggingface_hub import snapshot_download

from infra.models import checksums
from infra.models.onnx_encoder import Encoder
from infra.models.sessions import VOCABULARY_DIGEST

TOKENIZER_FILES = (
    "config.json",
    "tokenizer.json",
    "tokenizer_config.json",
    "special_tokens_map.json",
)


def fetch_and_convert(name: str, folder: Path, converter: str, files: Sequence[str]) -> None:
    """The folder appears whole or not at all. A damaged one stays until its successor is ready."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    scratch = folder.with_name(f"{folder.name}.partial")
    with FileLock(f"{folder}.lock"):
        if checksums.is_intact(folder):  # another process has just done the work
            return
        built = scratch / "built"
        shutil.rmtree(built, ignore_errors=True)
        built.mkdir(parents=True)
        if name in model_file_map:
            Ranker(name, cache_dir=str(built))
            built /= name
        else:
            pkgutil.resolve_name(converter)(_checkpoint(name, files, scratch / "download"), built)
        checksums.record(built)
        shutil.rmtree(folder, ignore_errors=True)
        built.rename(folder)
        shutil.rmtree(scratch)


def convert_reranker(checkpoint: Path, target: Path) -> None:
    copy_tokenizer(checkpoint, target)
    encoder = Encoder(checkpoint)
    encoder.save(encoder.logits(), target / "model.onnx")


def convert_embedder(checkpoint: Path, target: Path) -> None:
    copy_tokenizer(checkpoint, target)
    encoder = Encoder(checkpoint)
    encoder.save(encoder.first_state(), target / "model.onnx")


def copy_tokenizer(checkpoint: Path, target: Path) -> None:
    """Also notes a digest of its vocabulary, by which two models can share one tokenizer."""
    for name in TOKENIZER_FILES:
        shutil.copyfile(checkpoint / name, target / name)
    vocabulary = json.loads((target / "tokenizer.json").read_bytes())["model"]["vocab"]
    digest = hashlib.sha256(json.dumps(vocabulary).encode()).hexdigest()
    (target / VOCABULARY_DIGEST).write_text(digest)


def _checkpoint(name: str, files: Sequence[str], download: Path) -> Path:
    if Path(name).is_dir():
        return Path(name)
    repository, _, revision = name.partition("@")
    wanted = [*TOKENIZER_FILES, *files]
    snapshot_download(
        repository, revision=revision or None, allow_patterns=wanted, local_dir=download
    )
    return download


if __name__ == "__main__":
    try:
        fetch_and_convert(sys.argv[1], Path(sys.argv[2]), sys.argv[3], sys.argv[4:])
    except Exception as error:  # whatever it is, the parent reports it and the bot goes on
        print(str(error).strip().partition("\n")[0] or type(error).__name__)
        sys.exit(1)
