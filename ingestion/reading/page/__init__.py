"""What one page shows, taken from its text layer and its drawings."""
