"""The ways to learn a game: its rules, and its lesson."""
