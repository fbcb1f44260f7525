"""Exports, outdated answers and approvals, as the adapters and commands reach them."""
