"""The main job with a real model server, on the Slack and Teams stand-ins and on both chat APIs.

    OPENAI_BASE_URL=http://127.0.0.1:8080/v1 CHAT_MODEL=local \\
        python -m benchmarks.real_model FILE.pdf "A question about it?" FOLDER

An admin adds the file and a member asks. The pictures of the cited pages are saved in FOLDER.
"""

import asyncio
import sys
import tempfile
from itertools import product
from pathlib import Path

from infra.logs import configure_logging
from infra.settings import Settings
from tests.running import running_bot, settled
from tests.standins.slack import slack_chat
from tests.standins.teams import teams_chat

PATIENCE_SECONDS = 900


async def add_and_ask(chat, settings, file, question):
    async with running_bot(settings, **chat.settings) as running:
        chat.bot_url, asked = running.url, chat.thread()
        files = {file.name: file.read_bytes()}
        await chat.send(chat.thread(direct=True), "ingest", user="admin", files=files)
        await settled(running.bot.database, PATIENCE_SECONDS)
        await running.bot.answerer.load_models()
        await chat.send(asked, question)
        await settled(running.bot.database, PATIENCE_SECONDS)
        return asked


async def main(file, question, pictures):
    configure_logging("warning", for_service=False)
    for standin, api in product((slack_chat, teams_chat), ("chat", "responses")):
        with tempfile.TemporaryDirectory(dir="/tmp") as folder:
            async with standin() as chat:
                settings = Settings(data_dir=Path(folder), chat_api=api)
                thread = await add_and_ask(chat, settings, Path(file), question)
        name, [message] = f"{standin.__name__}-{api}", thread.messages
        print(f"## {name}: one message, edited {len(message.versions) - 1} times")
        print(message.text, f"Pictures: {len(thread.images)}\n", sep="\n", flush=True)
        for number, png in enumerate(thread.images, 1):
            Path(pictures, f"{name}-{number}.png").write_bytes(png)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
