"""The Discord bot and its command line."""

# Importing it makes the modules that have moved importable under their old names.
import games  # noqa: F401
