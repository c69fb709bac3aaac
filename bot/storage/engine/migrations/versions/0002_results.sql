-- A row for each seat of each finished table. `id` is the order in which tables ended.
CREATE TABLE results (
    id INTEGER PRIMARY KEY,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    server_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    season INTEGER NOT NULL,
    ended_at REAL NOT NULL,
    user_id INTEGER,
    level TEXT,
    place INTEGER NOT NULL,
    score INTEGER,
    verdict TEXT NOT NULL,
    leaver INTEGER NOT NULL,
    unrated TEXT,
    rating_before INTEGER,
    rating INTEGER,
    provisional INTEGER NOT NULL,
    UNIQUE (table_id, seat)
) STRICT;
-- Wide enough to answer a person's stats without visiting the rows.
CREATE INDEX results_by_person
    ON results (server_id, user_id, id, game, table_id, place, score, verdict, leaver, unrated, rating, ended_at)
    WHERE user_id IS NOT NULL;
CREATE INDEX results_by_server ON results (server_id, id);

-- Leaderboards, kept up as results come in.
-- ladder: 'people' or a computer level. period: 'all', 'season 2', '2026-12' or '2026-W52'. game: '' is all.
CREATE TABLE standings (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    ladder TEXT NOT NULL,
    period TEXT NOT NULL,
    game TEXT NOT NULL,
    user_id INTEGER NOT NULL,
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    mu REAL,
    sigma REAL,
    rating INTEGER,
    provisional INTEGER NOT NULL,
    PRIMARY KEY (server_id, ladder, period, game, user_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX standings_by_person ON standings (user_id, server_id, ladder, period);
