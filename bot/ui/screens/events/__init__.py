"""An event's public message, and what one person is told about it."""
