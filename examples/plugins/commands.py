"""Runs one of a fixed list of commands.

The input only picks from the list. None of it reaches a shell or an argument, because text planted
in a PDF can steer what the model writes.
"""

import asyncio

COMMANDS = {
    "disk": ["df", "-h", "."],
    "system": ["uname", "-sr"],
}
TIMEOUT_SECONDS = 10
MAX_CHARACTERS = 4000


async def run_command(name: str) -> str:
    if name not in COMMANDS:
        return f"Nothing was run. The commands are: {', '.join(COMMANDS)}."
    process = await asyncio.create_subprocess_exec(
        *COMMANDS[name],
        stdin=asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    try:
        output, _ = await asyncio.wait_for(process.communicate(), TIMEOUT_SECONDS)
    except TimeoutError:
        process.kill()
        await process.wait()
        return f"{name} was stopped after {TIMEOUT_SECONDS} s."
    text = output.decode(errors="replace")[:MAX_CHARACTERS]
    return f"{name} ended with status {process.returncode}.\n{text}"
