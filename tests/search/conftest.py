import pytest

from core.search.search import open_search


@pytest.fixture
async def search(settings, database, library):
    async with open_search(settings, database, library) as opened:
        yield opened


@pytest.fixture
def search_with(settings, database, library):
    """Opens another search, as another process would, with some settings changed."""
    return lambda **changes: open_search(settings.model_copy(update=changes), database, library)
