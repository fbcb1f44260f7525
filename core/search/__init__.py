"""A question in, the pages that answer it out. docs/search.md describes the stages."""
