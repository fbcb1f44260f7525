"""Files come back from Postgres byte for byte."""

from random import Random

import pytest

from infra.database.postgres import SLICE_BYTES
from infra.database.stored_files import Upload, WaitingUploads


@pytest.mark.parametrize("size", [0, 1, SLICE_BYTES, SLICE_BYTES + 1, 3 * SLICE_BYTES - 1])
async def test_a_file_of_any_size_comes_back_whole(database, size):
    uploads, upload = WaitingUploads(database), Upload(Random(size).randbytes(size))
    assert await uploads.get(await uploads.store(upload)) == upload
