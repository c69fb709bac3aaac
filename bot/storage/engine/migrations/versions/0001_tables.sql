CREATE TABLE facts (
    name TEXT PRIMARY KEY,
    value ANY NOT NULL
) STRICT;

CREATE TABLE servers (
    id INTEGER PRIMARY KEY,
    clock TEXT NOT NULL DEFAULT 'normal',
    stakes INTEGER NOT NULL DEFAULT 1,
    threads INTEGER NOT NULL DEFAULT 0,
    channels TEXT NOT NULL DEFAULT '[]',
    season INTEGER NOT NULL DEFAULT 1,
    removed_at REAL
) STRICT;

CREATE TABLE people (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (server_id, user_id)
) STRICT, WITHOUT ROWID;

-- Buttons hold table ids for ever, so an id is never used twice.
CREATE TABLE tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    version INTEGER NOT NULL,
    rematch_of INTEGER,
    options TEXT NOT NULL,
    clock TEXT NOT NULL,
    stake TEXT NOT NULL,
    status TEXT NOT NULL,
    closure TEXT,
    hinted INTEGER NOT NULL,
    seed BLOB,
    revision INTEGER NOT NULL,
    touched REAL NOT NULL,
    due REAL,
    message_id INTEGER,
    shown_revision INTEGER NOT NULL DEFAULT -1,
    ping_id INTEGER,
    pinged_for INTEGER
) STRICT;
CREATE INDEX tables_by_server ON tables (server_id, status);
CREATE INDEX tables_by_rematch ON tables (rematch_of) WHERE rematch_of IS NOT NULL;

CREATE TABLE seats (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    user_id INTEGER,
    level TEXT,
    host INTEGER NOT NULL,
    invited INTEGER NOT NULL,
    newcomer INTEGER NOT NULL,
    turns INTEGER NOT NULL,
    stand_in_turns INTEGER NOT NULL,
    missed_in_a_row INTEGER NOT NULL,
    timed_out INTEGER NOT NULL,
    has_left INTEGER NOT NULL,
    gone_at_revision INTEGER,
    deadline REAL,
    PRIMARY KEY (table_id, seat)
) STRICT, WITHOUT ROWID;
CREATE INDEX seats_by_person ON seats (user_id) WHERE user_id IS NOT NULL;

CREATE TABLE moves (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    number INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    code TEXT NOT NULL,
    PRIMARY KEY (table_id, number)
) STRICT, WITHOUT ROWID;
