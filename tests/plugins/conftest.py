import pytest

from core.plugins.registry import open_plugins
from infra.settings import Settings
from tests.standins.plugins import plugin_server, write_plugins_file


@pytest.fixture
async def server():
    async with plugin_server() as running:
        yield running


@pytest.fixture
def declare(tmp_path):
    """Opens a plugins file that holds the given entries."""

    def opened(*entries):
        return open_plugins(Settings(plugins_file=write_plugins_file(tmp_path, *entries)))

    return opened
