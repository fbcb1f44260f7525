"""Personal data: masking it in messages, and erasing one person's conversations."""
