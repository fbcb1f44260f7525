"""Answering a question, and putting the result into safe words."""
