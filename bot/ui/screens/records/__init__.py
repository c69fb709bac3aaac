"""Leaderboards, stats, history and replays."""
