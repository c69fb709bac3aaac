"""An event's messages and threads."""
