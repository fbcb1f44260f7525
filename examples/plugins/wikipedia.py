"""The openings of the Wikipedia articles that best match a query."""

import aiohttp

MAX_ARTICLES = 3


async def look_up(http: aiohttp.ClientSession, wikipedia_url: str, query: str) -> str:
    parameters: dict[str, str | int] = {
        "action": "query",
        "format": "json",
        "formatversion": 2,
        "generator": "search",
        "gsrsearch": query,
        "gsrlimit": MAX_ARTICLES,
        "prop": "extracts|info",
        "inprop": "url",
        "exintro": 1,
        "explaintext": 1,
        "exchars": 1200,
    }
    async with http.get(f"{wikipedia_url.rstrip('/')}/w/api.php", params=parameters) as response:
        body = await response.json()
    # MediaWiki reports its errors with status 200.
    if "error" in body:
        return f"Wikipedia refused the search: {body['error']['info']}"
    pages = sorted(body.get("query", {}).get("pages", []), key=lambda page: page["index"])
    found = (f"{page['title']}\n{page['fullurl']}\n{page.get('extract', '')}" for page in pages)
    return "\n\n".join(found) or "Nothing was found."
