"""Whether one claim follows from what it cites. `checker.py` is the way in."""
