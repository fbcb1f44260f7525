-- Teams says that a channel is shared when the bot is added to it, and not in later messages.
ALTER TABLE channels ADD shared boolean NOT NULL DEFAULT false;
