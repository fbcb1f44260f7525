"""How people reach the bot."""

import infra.released.aliases  # noqa: F401 (keeps released names importable)
