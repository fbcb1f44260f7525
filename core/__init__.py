"""A question in, an answer out."""

import infra.released.aliases  # noqa: F401 (keeps released names importable)
