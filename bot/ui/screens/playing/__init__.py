"""A table in play: its public message, its hands, its pings and its result."""
