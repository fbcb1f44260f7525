"""The record for an auditor: questions, answers and their pages in one PDF."""
