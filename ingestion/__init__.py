"""A PDF in, a published edition out."""
