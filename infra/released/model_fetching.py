"""Fetching a model by its kind, as the first release did."""

from pathlib import Path

from infra.models.fetching import fetch_and_convert
from infra.models.local_models import LocalEmbedder, Reranker


def fetch(kind: str, name: str, folder: Path) -> None:
    """`kind` is "reranker" or "embedder". A folder that exists is left as it is."""
    model = Reranker if kind == "reranker" else LocalEmbedder
    if not folder.exists():
        fetch_and_convert(name, folder, model.converter, Reranker.checkpoint_files)
