"""Answering where the asker has attached files, which never outrank the library or pass for it."""
