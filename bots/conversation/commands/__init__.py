"""What people can tell the bot to do, besides asking a question."""
