"""Turning a file of any format into a PDF, so that one reader serves them all."""
