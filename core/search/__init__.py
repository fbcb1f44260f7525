"""A question in, the pages that answer it out. docs/architecture.md describes the stages."""
