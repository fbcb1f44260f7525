"""Attachments, kept in Postgres from their download until their ingestion."""

from dataclasses import replace

from bots.conversation.messages import Attachment, Message
from bots.conversation.platform import Platform
from bots.conversation.replies.wording import Phrases
from infra.database.postgres import Database
from infra.errors import UserError
from ingestion.reading.reader import PdfReader


class Uploads:
    def __init__(self, database: Database, reader: PdfReader, max_bytes: int) -> None:
        self._database = database
        self._reader = reader
        self._max_bytes = max_bytes

    async def fetch(
        self, platform: Platform, message: Message, say: Phrases, password: str = ""
    ) -> Message:
        """The message with each attachment stored, or marked with why it could not be."""
        attachments = []
        for attachment in message.attachments:
            if attachment.upload is None and attachment.problem is None:
                try:
                    upload = await self._store(platform, attachment, password)
                    attachment = Attachment(attachment.name, upload=upload)
                except UserError as error:
                    attachment = Attachment(attachment.name, problem=say.reason(error))
            attachments.append(attachment)
        return replace(message, attachments=tuple(attachments))

    async def content(self, upload: int) -> bytes:
        async with self._database.pool.connection() as connection:
            query = "SELECT content FROM uploads WHERE id = %s"
            row = await (await connection.execute(query, [upload], binary=True)).fetchone()
        if row is None:
            raise UserError("the upload has expired: send it again")
        return bytes(row["content"])

    async def discard(self, message: Message) -> None:
        if uploads := [a.upload for a in message.attachments if a.upload is not None]:
            await self._database.execute("DELETE FROM uploads WHERE id = ANY(%s)", [uploads])

    async def expire(self) -> None:
        """Delete what a crash left without a turn."""
        await self._database.execute(
            "DELETE FROM uploads WHERE received_at < now() - interval '7 days'"
        )

    async def _store(self, platform: Platform, attachment: Attachment, password: str) -> int:
        content = await platform.download(attachment, self._max_bytes)
        if password:
            content = await self._reader.unlock(content, password)
        query = "INSERT INTO uploads (content) VALUES (%b) RETURNING id"
        [row] = await self._database.rows(query, [content])
        return int(row["id"])
