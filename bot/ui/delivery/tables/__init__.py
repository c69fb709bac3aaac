"""Keeps each table's public message, hands and pings in step with it."""
