"""Storing each turn and carrying it through to a delivered reply."""
