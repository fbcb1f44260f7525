"""The search that the HTTP API, the command line and the Python API offer."""

from collections.abc import Sequence

from bots.app.services import Documents
from bots.shapes import ResultsJson
from core.library.provisions.asking import SearchByNumber
from core.library.shelf import Edition, Shelf
from core.text.wording import language_of


async def search_results(
    documents: Documents, query: str, shelf: Shelf, editions: Sequence[Edition], top: int | None
) -> ResultsJson:
    search = SearchByNumber(documents.search, documents.library)
    results = await search.find([query], editions, top=top)
    passages = [hit.passage for hit in results.hits]
    say = documents.wording.of(language_of(query) or "en")
    return ResultsJson.of(results, await documents.audit.timeliness.warnings(passages, shelf, say))
