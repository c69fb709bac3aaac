"""Every table and index, for both databases. A change here needs a migration: see docs/storage.md."""

from typing import Any

from sqlalchemy import ForeignKeyConstraint, Index, MetaData, Table, UniqueConstraint
from sqlalchemy.schema import SchemaItem

from bot.storage.engine.columns import (
    BYTES,
    FLAG,
    FRACTION,
    WHOLE,
    WORDS,
    erased_with,
    optional,
    required,
    serial,
)
from bot.storage.engine.queries import constant

METADATA = MetaData()


def _table(name: str, *parts: SchemaItem, with_rowid: bool = False, **options: Any) -> Table:
    return Table(name, METADATA, *parts, sqlite_strict=True, sqlite_with_rowid=with_rowid, **options)


def _partial_index(name: str, *columns: Any, where: Any, unique: bool = False) -> Index:
    return Index(name, *columns, unique=unique, sqlite_where=where, postgresql_where=where)


def _erased_with_person(user_column: str) -> ForeignKeyConstraint:
    return ForeignKeyConstraint(
        ["server_id", user_column], ["people.server_id", "people.user_id"], ondelete="CASCADE"
    )


# Each value is JSON.
FACTS = _table("facts", required("name", WORDS, key=True), required("value", WORDS))

SERVERS = _table(
    "servers",
    required("id", WHOLE, key=True),
    required("clock", WORDS, default="normal"),
    required("stakes", FLAG, default=True),
    required("threads", FLAG, default=False),
    required("channels", WORDS, default="[]"),
    required("season", WHOLE, default=1),
    optional("removed_at", FRACTION),
    required("timezone", WORDS, default="UTC"),
    required("open_events", FLAG, default=True),
    required("language", WORDS, default=""),
    required("season_month", WHOLE, default=0),
    optional("podium_channel_id", WHOLE),
    with_rowid=True,
)

PEOPLE = _table(
    "people",
    required("server_id", WHOLE, erased_with("servers.id"), key=True),
    required("user_id", WHOLE, key=True),
    required("name", WORDS),
    # Forgetting someone holds up other writes, so it must not read every person.
    Index("people_by_user", "user_id"),
)

# A person's own choices, which hold in every server. Someone who has made none has no row.
PREFERENCES = _table(
    "preferences",
    required("user_id", WHOLE, key=True),
    required("full_text", FLAG, default=False),
    required("invitations", FLAG, default=True),
    required("language", WORDS, default=""),
    with_rowid=True,
)

TABLES = _table(
    "tables",
    serial("id"),
    required("server_id", WHOLE, erased_with("servers.id")),
    required("channel_id", WHOLE),
    required("game", WORDS),
    required("version", WHOLE),
    optional("rematch_of", WHOLE),
    required("options", WORDS),
    required("clock", WORDS),
    required("stake", WORDS),
    required("status", WORDS),
    optional("closure", WORDS),
    required("hinted", FLAG),
    optional("seed", BYTES),
    required("revision", WHOLE),
    required("touched", FRACTION),
    optional("due", FRACTION),
    optional("message_id", WHOLE),
    required("shown_revision", WHOLE, default=-1),
    optional("ping_id", WHOLE),
    optional("pinged_for", WHOLE),
    required("reserved", FLAG, default=False),
    required("ready_checks", WHOLE, default=0),
    optional("origin", WORDS),
    required("rated", FLAG, default=True),
    required("private", FLAG, default=False),
    required("first_decision", WHOLE, default=0),
    required("played_out", FLAG, default=False),
    required("invitation_only", FLAG, default=False),
    optional("split_from", WHOLE),
    required("fits_its_size", FLAG, default=False),
    required("new_game", FLAG, default=False),
    Index("tables_by_server", "server_id", "status"),
    with_rowid=True,
    # Buttons hold table ids for ever, so an id is never used twice.
    sqlite_autoincrement=True,
)
LIVE = TABLES.c.status.in_([constant("lobby"), constant("playing")])
# Unlike LIVE, this takes in a table whose status is damaged, so that it can be found and closed.
NOT_ENDED = TABLES.c.status.not_in([constant("finished"), constant("closed")])
_partial_index("tables_not_ended", TABLES.c.server_id, TABLES.c.id, where=NOT_ENDED)
_partial_index("tables_by_rematch", TABLES.c.rematch_of, where=TABLES.c.rematch_of.is_not(None))
_partial_index(
    "tables_by_origin", *TABLES.c["server_id", "origin"], where=TABLES.c.origin.is_not(None), unique=True
)

SEATS = _table(
    "seats",
    required("table_id", WHOLE, erased_with("tables.id"), key=True),
    required("seat", WHOLE, key=True),
    optional("user_id", WHOLE),
    optional("level", WORDS),
    required("host", FLAG),
    required("invited", FLAG),
    required("newcomer", FLAG),
    required("turns", WHOLE),
    required("stand_in_turns", WHOLE),
    required("missed_in_a_row", WHOLE),
    required("timed_out", FLAG),
    required("has_left", FLAG),
    optional("gone_at_revision", WHOLE),
    optional("deadline", FRACTION),
    optional("agreed_at", FRACTION),
    required("asked", FLAG, default=False),
    # The moves that `normal` made for a `hard` computer whose search could not be run.
    required("unsearched_moves", WHOLE, default=0),
    optional("persona", WHOLE),
    required("silent", FLAG, default=False),
    required("stood_in", FLAG, default=False),
    required("lined_up", WORDS, default=""),
    required("lined_up_cost", WHOLE, default=0),
)
_partial_index("seats_by_person", SEATS.c.user_id, where=SEATS.c.user_id.is_not(None))

MOVES = _table(
    "moves",
    required("table_id", WHOLE, erased_with("tables.id"), key=True),
    required("number", WHOLE, key=True),
    required("seat", WHOLE),
    required("code", WORDS),
)

# Those who said no to a lobby, or whom its host removed.
ABSENTEES = _table(
    "absentees",
    required("table_id", WHOLE, erased_with("tables.id"), key=True),
    required("server_id", WHOLE),
    required("user_id", WHOLE, key=True),
    required("removed", FLAG),
    required("waiting", FLAG, default=False),
    _erased_with_person("user_id"),
    Index("absentees_by_person", "server_id", "user_id"),
    Index("absentees_by_user", "user_id"),
)

# Only the latest are kept, to limit how often one person can ping another. `sent_at` is in uptime.
INVITATIONS = _table(
    "invitations",
    required("table_id", WHOLE, erased_with("tables.id"), key=True),
    required("server_id", WHOLE),
    required("host_id", WHOLE),
    required("guest_id", WHOLE, key=True),
    required("sent_at", FRACTION),
    _erased_with_person("host_id"),
    _erased_with_person("guest_id"),
    Index("invitations_by_server", "server_id"),
)

# What it is worth to finish above someone who was forgotten in mid-game. It goes when the table ends.
FORGOTTEN_SEATS = _table(
    "forgotten_seats",
    required("table_id", WHOLE, erased_with("tables.id"), key=True),
    required("seat", WHOLE, key=True),
    required("worth", WORDS),
)

# A row for each seat of each finished table. Within a server, `id` is the order in which tables ended.
RESULTS = _table(
    "results",
    serial("id"),
    required("table_id", WHOLE, erased_with("tables.id")),
    required("seat", WHOLE),
    required("server_id", WHOLE),
    required("game", WORDS),
    required("season", WHOLE),
    required("ended_at", FRACTION),
    optional("user_id", WHOLE),
    optional("level", WORDS),
    required("place", WHOLE),
    optional("score", WHOLE),
    required("verdict", WORDS),
    required("leaver", FLAG),
    optional("unrated", WORDS),
    optional("rating_before", WHOLE),
    optional("rating", WHOLE),
    required("provisional", FLAG),
    optional("net", WHOLE),
    optional("board_place", WHOLE),
    UniqueConstraint("table_id", "seat"),
    Index("results_by_server", "server_id", "id"),
    with_rowid=True,
)
# Wide enough to answer a person's stats without visiting the rows.
_partial_index(
    "results_by_person",
    *RESULTS.c["server_id", "user_id", "id", "game", "table_id", "place", "score", "verdict"],
    *RESULTS.c["leaver", "unrated", "rating", "ended_at", "season"],
    where=RESULTS.c.user_id.is_not(None),
)

# `findings` is the JSON of a `Review` of this person's moves.
REVIEWS = _table(
    "reviews",
    required("table_id", WHOLE, erased_with("tables.id"), key=True),
    required("user_id", WHOLE, key=True),
    required("server_id", WHOLE),
    required("findings", WORDS),
    _erased_with_person("user_id"),
    Index("reviews_by_person", "server_id", "user_id"),
    with_rowid=True,
)

# Leaderboards, kept up as results come in. `ladder` is 'people' or a computer's level, `period` is like
# 'all', 'season 2', '2026-12', '2026-W52' or 'day 2026-12-25', and the `game` '' is all games.
STANDINGS = _table(
    "standings",
    required("server_id", WHOLE, erased_with("servers.id"), key=True),
    required("ladder", WORDS, key=True),
    required("period", WORDS, key=True),
    required("game", WORDS, key=True),
    required("user_id", WHOLE, key=True),
    required("games", WHOLE),
    required("wins", WHOLE),
    optional("mu", FRACTION),
    optional("sigma", FRACTION),
    optional("rating", WHOLE),
    required("provisional", FLAG),
    required("beaten", WHOLE, default=0),
    required("rivals", WHOLE, default=0),
    required("lost_to", WHOLE, default=0),
    Index("standings_by_person", "user_id", "server_id", "ladder", "period"),
)

# People whom an admin has taken off a server's leaderboards. Their standings are still kept up.
UNLISTED = _table(
    "unlisted",
    required("server_id", WHOLE, erased_with("servers.id"), key=True),
    required("user_id", WHOLE, key=True),
)

# It outlasts /forget-me, so it is not tied to `people`.
BANS = _table(
    "bans",
    required("server_id", WHOLE, erased_with("servers.id"), key=True),
    required("user_id", WHOLE, key=True),
)

SEASON_TITLES = _table(
    "season_titles",
    required("server_id", WHOLE, key=True),
    required("user_id", WHOLE, key=True),
    required("season", WHOLE, key=True),
    _erased_with_person("user_id"),
)

# The leaderboard that a server keeps up. `shows` is a hash of its words.
POSTED_BOARDS = _table(
    "posted_boards",
    required("server_id", WHOLE, erased_with("servers.id"), key=True),
    required("channel_id", WHOLE),
    required("message_id", WHOLE),
    required("shows", WORDS),
    required("edited_at", FRACTION),
)

# Who wants to hear of lobbies for a game, until when, and when they last did. Both are in wall time.
ALERTS = _table(
    "alerts",
    required("server_id", WHOLE, erased_with("servers.id"), key=True),
    required("user_id", WHOLE, key=True),
    required("game", WORDS, key=True),
    required("expires_at", FRACTION),
    optional("told_at", FRACTION),
    Index("alerts_by_user", "user_id"),
)

# `due` is in wall time. `subject` is the id of whatever that kind of timer is about.
TIMERS = _table(
    "timers",
    required("server_id", WHOLE, erased_with("servers.id"), key=True),
    required("kind", WORDS, key=True),
    required("subject", WHOLE, key=True),
    required("due", FRACTION),
)

# `plan` and `progress` are the JSON of `Plan` and `Progress`. `series` is the id of an earlier first night.
# The other columns after `revision` are what Discord has been shown.
EVENTS = _table(
    "events",
    serial("id"),
    required("server_id", WHOLE, erased_with("servers.id")),
    required("channel_id", WHOLE),
    optional("organiser_id", WHOLE),
    required("name", WORDS),
    required("plan", WORDS),
    required("phase", WORDS),
    required("progress", WORDS),
    required("revision", WHOLE),
    optional("message_id", WHOLE),
    required("shown_revision", WHOLE, default=-1),
    required("notice", WORDS, default=""),
    required("notice_ids", WORDS, default="[]"),
    optional("series", WHOLE),
    required("told", WORDS, default="{}"),
    optional("calendar_id", WHOLE),
    required("calendar_shows", WORDS, default=""),
    Index("events_by_server", "server_id", "phase"),
    Index("events_by_organiser", "organiser_id"),
    with_rowid=True,
    sqlite_autoincrement=True,
)
LIVE_EVENT = EVENTS.c.phase.not_in([constant("finished"), constant("called-off")])

ENTRANTS = _table(
    "entrants",
    required("event_id", WHOLE, erased_with("events.id"), key=True),
    required("number", WHOLE, key=True),
    optional("user_id", WHOLE),
    required("computer", FLAG),
    required("presence", WORDS),
    required("seen_at", FRACTION),
    optional("place", WHOLE),
    optional("points", FRACTION),
    required("every_week", FLAG, default=False),
    required("missed_weeks", WHOLE, default=0),
    Index("entrants_by_user", "user_id"),
)

# `day` is the ordinal of a date in the server's zone. See `daily.Day` and `daily.Attempt`.
DAILY_DAYS = _table(
    "daily_days",
    required("server_id", WHOLE, erased_with("servers.id"), key=True),
    required("day", WHOLE, key=True),
    optional("previous", WHOLE),
    required("timezone", WORDS),
    required("ends_at", FRACTION),
    required("game", WORDS),
    required("seed", BYTES),
    optional("par", WHOLE),
    required("closed", FLAG),
)

DAILY_ATTEMPTS = _table(
    "daily_attempts",
    required("server_id", WHOLE, key=True),
    required("day", WHOLE, key=True),
    required("number", WHOLE, key=True),
    optional("user_id", WHOLE),
    optional("mark", BYTES),
    optional("lead", WHOLE),
    required("streak", WHOLE),
    required("shared", FLAG, default=False),
    ForeignKeyConstraint(
        ["server_id", "day"], ["daily_days.server_id", "daily_days.day"], ondelete="CASCADE"
    ),
    Index("daily_attempts_by_person", "user_id", "server_id", "day"),
)

# Where a server has asked for the daily to be announced.
DAILY_CHANNELS = _table(
    "daily_channels",
    required("server_id", WHOLE, erased_with("servers.id"), key=True),
    required("channel_id", WHOLE),
    required("chosen_day", WHOLE),
    required("posted_day", WHOLE),
)
