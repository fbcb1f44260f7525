"""Web search through a SearXNG server, which must list `json` under `search.formats`."""

import aiohttp

MAX_RESULTS = 5


async def search_web(http: aiohttp.ClientSession, searxng_url: str, query: str) -> str:
    address = f"{searxng_url.rstrip('/')}/search"
    async with http.get(address, params={"q": query, "format": "json"}) as response:
        results = (await response.json())["results"][:MAX_RESULTS]
    found = (f"{hit['title']}\n{hit['url']}\n{hit.get('content') or ''}" for hit in results)
    return "\n\n".join(found) or "Nothing was found."
