"""Rivals lost to, seasons that end, boards that stay up, and bans."""

from datetime import UTC, datetime

from alembic import op
from sqlalchemy import ForeignKeyConstraint, text

from bot.storage.engine.columns import FLAG, FRACTION, WHOLE, WORDS, erased_with, optional, required

revision = "0013"
down_revision = "0012"

# Each rival who shared a place, unless they had left in the opening.
TIES = text("""
    SELECT ours.id, ours.server_id, ours.user_id, ours.game, ours.season, ours.ended_at,
           theirs.user_id AS rival
    FROM results AS ours
    JOIN results AS theirs ON theirs.table_id = ours.table_id AND theirs.seat != ours.seat
    JOIN seats ON seats.table_id = theirs.table_id AND seats.seat = theirs.seat
    WHERE ours.user_id IS NOT NULL AND ours.unrated IS NULL AND theirs.level IS NULL
      AND theirs.place = ours.place AND NOT (theirs.leaver AND turns - stand_in_turns < 3)""")
EARLIER_MEETINGS = text("""
    SELECT count(*) FROM results AS ours JOIN results AS theirs ON theirs.table_id = ours.table_id
    WHERE ours.server_id = :server_id AND ours.user_id = :user_id AND ours.id < :id AND ours.game = :game
      AND ours.ended_at >= :midnight AND ours.unrated IS NULL AND theirs.user_id = :rival
      AND NOT EXISTS (
        SELECT 1 FROM seats WHERE seats.table_id = ours.table_id AND turns - stand_in_turns < 3
          AND (seats.seat = ours.seat AND ours.leaver AND ours.place >= theirs.place
            OR seats.seat = theirs.seat AND theirs.leaver AND theirs.place >= ours.place))""")
NOT_A_LOSS = text("""
    UPDATE standings SET lost_to = lost_to - 1
    WHERE server_id = :server_id AND ladder = 'people' AND period = :period AND game = :game
      AND user_id = :user_id AND lost_to > 0""")


def upgrade() -> None:
    op.add_column("servers", required("season_month", WHOLE, default=0))
    op.add_column("servers", optional("podium_channel_id", WHOLE))
    op.add_column("results", optional("net", WHOLE))
    op.add_column("results", optional("board_place", WHOLE))
    op.add_column("standings", required("lost_to", WHOLE, default=0))
    op.add_column("daily_attempts", required("shared", FLAG, default=False))
    op.create_table(
        "bans",
        required("server_id", WHOLE, erased_with("servers.id"), key=True),
        required("user_id", WHOLE, key=True),
        sqlite_strict=True,
        sqlite_with_rowid=False,
    )
    op.create_table(
        "season_titles",
        required("server_id", WHOLE, key=True),
        required("user_id", WHOLE, key=True),
        required("season", WHOLE, key=True),
        ForeignKeyConstraint(
            ["server_id", "user_id"], ["people.server_id", "people.user_id"], ondelete="CASCADE"
        ),
        sqlite_strict=True,
        sqlite_with_rowid=False,
    )
    op.create_table(
        "posted_boards",
        required("server_id", WHOLE, erased_with("servers.id"), key=True),
        required("channel_id", WHOLE),
        required("message_id", WHOLE),
        required("shows", WORDS),
        required("edited_at", FRACTION),
        sqlite_strict=True,
        sqlite_with_rowid=False,
    )
    _count_losses()


def _count_losses() -> None:
    """Every rival who counted and was not beaten, less those who were level. All periods were in UTC."""
    op.execute("UPDATE standings SET lost_to = rivals - beaten")
    connection = op.get_bind()
    for tie in connection.execute(TIES).mappings().all():
        if connection.scalar(EARLIER_MEETINGS, {**tie, "midnight": tie["ended_at"] // 86400 * 86400}) >= 5:
            continue
        end = datetime.fromtimestamp(tie["ended_at"], UTC)
        periods = ("all", f"season {tie['season']}", f"{end:%Y-%m}", f"{end:%G-W%V}", f"day {end:%Y-%m-%d}")
        connection.execute(
            NOT_A_LOSS,
            [{**tie, "period": period, "game": game} for period in periods for game in (tie["game"], "")],
        )
