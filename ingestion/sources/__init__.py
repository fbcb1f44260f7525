"""Keeping a collection in step with a folder or an rclone remote."""
