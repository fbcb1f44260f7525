import asyncio

from tests.pdfs import make_pdf
from tests.running import COMMAND, environment, eventually

TABLES = ("files", "pages", "chunks", "documents", "editions")


async def test_a_killed_ingest_leaves_no_half_document(database, database_url, tmp_path):
    (file := tmp_path / "rules.pdf").write_bytes(make_pdf(["The desk looks after keys."]))
    settings = environment(database_url=database_url, data_dir=tmp_path, rerank_model="none")

    async def ingest():
        return await asyncio.create_subprocess_exec(*COMMAND, "ingest", file, env=settings)

    async def filled():
        return [table for table in TABLES if await database.rows(f"SELECT FROM {table}")]

    def waiting():
        return database.rows(
            "SELECT FROM pg_locks WHERE relation = 'editions'::regclass AND NOT granted"
        )

    # The edition is written last, so the lock stops the command with the rest already written.
    async with database.transaction() as connection:
        await connection.execute("LOCK editions IN SHARE MODE")
        process = await ingest()
        await eventually(waiting)
        process.kill()
        await process.wait()
    assert await filled() == []

    assert await (await ingest()).wait() == 0
    assert await filled() == list(TABLES)
