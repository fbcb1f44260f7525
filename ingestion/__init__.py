"""A file in, a published edition out."""

import infra.released.aliases  # noqa: F401 (keeps released names importable)
