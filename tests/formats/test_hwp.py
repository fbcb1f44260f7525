import pytest

from infra.errors import UserError
from ingestion.refusals import RefusedError
from tests.formats.samples import FEE_ROWS, rows_of, text_of, unzipped, zipped

SENTENCE = "동의서는 철회한 날부터 5년 동안 보관한다."


async def test_words_keep_their_spaces_and_rows_their_header(reader, hwp):
    reading = await reader.read("notice.hwp", hwp["hwp"])
    assert text_of(reading).splitlines() == [SENTENCE, *FEE_ROWS]
    assert rows_of(reading)[-1].table_header == FEE_ROWS[0]


async def test_a_tracked_deletion_is_not_read(reader, hwp, cause):
    parts = unzipped(hwp["hwpx"])
    change = '<hp:deleteBegin Id="1" TcId="1"/>3년<hp:deleteEnd Id="1" TcId="1"/>5년'
    section = parts["Contents/section0.xml"].decode().replace("5년", change)
    reading = await reader.read("notice.hwpx", zipped(parts | {"Contents/section0.xml": section}))
    assert text_of(reading).splitlines()[0] == SENTENCE

    tracking = bytearray(hwp["hwp"])
    tracking[tracking.index(b"HWP Document File") + 37] |= 1 << 6
    assert await cause("notice.hwp", bytes(tracking)) == "tracked_changes"


@pytest.mark.parametrize("suffix", ["hwp", "hwpx"])
async def test_a_locked_file_opens_with_its_password(reader, hwp, cause, suffix):
    locked = hwp[f"locked.{suffix}"]
    assert await cause(f"notice.{suffix}", locked) == "password"
    with pytest.raises(RefusedError, match="does not open it"):
        await reader.unlock(locked, "other")
    unlocked = await reader.unlock(locked, "secret")
    assert SENTENCE in text_of(await reader.read(f"notice.{suffix}", unlocked))


async def test_offline_a_missing_converter_is_named(reader_with, hwp, tmp_path):
    with pytest.raises(UserError, match=r"rhwp.*run `prefetch`"):
        await reader_with(cache_dir=tmp_path, offline=True).read("notice.hwp", hwp["hwp"])
