"""Handing a question to a person, and the answers that people approve or correct."""
