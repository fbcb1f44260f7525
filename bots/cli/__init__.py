"""The `mydata-bot` command."""
