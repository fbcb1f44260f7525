"""Whole things, exactly: outlines, sections, tables and every place where a word occurs."""
