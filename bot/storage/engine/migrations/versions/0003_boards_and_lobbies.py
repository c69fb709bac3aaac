"""Preferences, shares and daily boards, and reserved lobbies."""

from bot.storage.engine.migrations import run_script

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    run_script("0003_boards_and_lobbies.sql")
