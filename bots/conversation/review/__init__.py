"""Reviewing a file: answering each row of a questionnaire, or checking a draft's statements."""
