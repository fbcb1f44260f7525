"""A question, its answer, and the checks that an answer must pass."""
