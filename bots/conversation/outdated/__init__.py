"""Answers that a new edition has overtaken, and channels that watch for new editions."""
