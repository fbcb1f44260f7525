from core.library.pages import Block, Page


async def pages(search, question, *editions, top=None):
    results = await search.find([question], editions, top)
    return [hit.passage.page.number for hit in results.hits]


async def documents(search, question, *editions):
    results = await search.find([question], editions)
    return [hit.passage.edition.document for hit in results.hits]


def headed(number, heading, *paragraphs, continued=False):
    blocks = [Block("text", text, section=(heading,)) for text in paragraphs]
    return Page(number, tuple(blocks if continued else [Block("heading", heading), *blocks]))
