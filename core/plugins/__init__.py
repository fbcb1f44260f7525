"""A team's own tools, declared in PLUGINS_FILE. docs/plugins.md describes them."""
