"""Microsoft Teams. Only `adapter`, `authentication` and `activities` import botbuilder."""
