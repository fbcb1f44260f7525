"""What every adapter shares: messages, turns, commands, permissions and wording."""
