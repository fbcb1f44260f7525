from core.search.search import open_search
from tests.readings import publish


async def test_finds(settings, database, library, publisher):
    edition = await publish(publisher, "a.pdf", ["apples are red", "우산은 비가 올 때 씁니다"])
    async with open_search(settings, database, library) as search:
        assert (await search.find(["우산을"], [edition])).hits[0].passage.page.number == 2
        assert (await search.quote("red apple", [edition])).confident
        assert not (await search.find(["?"], [edition])).hits
        await publisher.remove(edition, "test")
        await search.prune()
