"""Servers, people, tables, seats and moves."""

from bot.storage.migrations import run_script

revision = "0001"
down_revision = None


def upgrade() -> None:
    run_script("0001_tables.sql")
