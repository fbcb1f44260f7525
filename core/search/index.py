"""The keyword index: a cache on disk, which the processes that share DATA_DIR share too."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import tantivy
from filelock import FileLock
from tantivy import Occur, Query

from core.pages import Page
from core.search.terms import terms_of

VERSION = 0


class KeywordIndex:
    def __init__(self, parent: Path) -> None:
        folder = parent / f"v{VERSION}"
        folder.mkdir(parents=True, exist_ok=True)
        builder = tantivy.SchemaBuilder()
        builder.add_integer_field("file", indexed=True, fast=True)
        builder.add_integer_field("page", indexed=True, fast=True)
        builder.add_text_field("body", tokenizer_name="whitespace", index_option="freq")
        self._schema = builder.build()
        self._lock = FileLock(parent / "lock")
        with self._lock:
            self._index = tantivy.Index(self._schema, str(folder))
        self._index.config_reader("manual")

    def files(self) -> set[int]:
        self._index.reload()
        searcher = self._index.searcher()
        first_pages = Query.term_query(self._schema, "page", 1)
        hits = searcher.search(first_pages, searcher.num_docs + 1).hits
        return {int(k or 0) for k in searcher.fast_field_values("file", [a for _, a in hits])}

    def add(self, key: int, pages: Iterable[Page]) -> None:
        with self._lock:
            if key in self.files():
                return
            with self._index.writer(num_threads=1) as writer:
                for page in pages:
                    body = " ".join(terms_of(page.text))
                    fields = {"file": key, "page": page.number, "body": body}
                    writer.add_document(tantivy.Document.from_dict(fields, self._schema))
            self._index.reload()

    def remove(self, keys: Iterable[int]) -> None:
        with self._lock, self._index.writer(num_threads=1) as writer:
            for key in keys:
                writer.delete_documents_by_query(Query.term_query(self._schema, "file", key))

    def search(
        self, terms: Iterable[str], files: Mapping[int, object], limit: int
    ) -> list[tuple[int, int]]:
        searcher = self._index.searcher()
        words = [(Occur.Should, Query.term_query(self._schema, "body", t, "freq")) for t in terms]
        scope = Query.const_score_query(Query.term_set_query(self._schema, "file", list(files)), 0)
        query = Query.boolean_query([(Occur.Must, scope), (Occur.Must, Query.boolean_query(words))])
        found = [address for _, address in searcher.search(query, limit, count=False).hits]
        keys, pages = (searcher.fast_field_values(name, found) for name in ("file", "page"))
        return [(int(key or 0), int(page or 0)) for key, page in zip(keys, pages, strict=True)]
