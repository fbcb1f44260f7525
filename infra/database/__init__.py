"""Postgres: connections, migrations, the embedded server and notifications."""
