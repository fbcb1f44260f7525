"""The outside world: settings, databases, models and child processes."""

import infra.released.aliases  # noqa: F401 (keeps released names importable)
