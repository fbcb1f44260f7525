"""The tool-calling agent, and the checks on what it writes."""
