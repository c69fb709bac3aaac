"""Moves at a table: those of people, computers and stand-ins."""
