-- Facts become JSON, which both databases can hold.
ALTER TABLE facts RENAME TO old_facts;
CREATE TABLE facts (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT, WITHOUT ROWID;
INSERT INTO facts SELECT name, iif(typeof(value) = 'real', printf('%!.17g', value), json_quote(value)) FROM old_facts;
DROP TABLE old_facts;

CREATE TABLE preferences (
    user_id INTEGER PRIMARY KEY,
    full_text INTEGER NOT NULL DEFAULT 0,
    invitations INTEGER NOT NULL DEFAULT 1
) STRICT;

-- People whom an admin has taken off a server's leaderboards. Their standings are still kept up.
CREATE TABLE unlisted (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    PRIMARY KEY (server_id, user_id)
) STRICT, WITHOUT ROWID;

-- What it is worth to finish above someone who was forgotten in mid-game. It goes when the table ends.
CREATE TABLE forgotten_seats (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    worth TEXT NOT NULL,
    PRIMARY KEY (table_id, seat)
) STRICT, WITHOUT ROWID;

-- Wide enough to answer a person's stats without visiting the rows.
DROP INDEX results_by_person;
CREATE INDEX results_by_person
    ON results (server_id, user_id, id, game, table_id, place, score, verdict, leaver, unrated, rating, ended_at, season)
    WHERE user_id IS NOT NULL;

-- rivals: the people who counted at each table, added up. beaten: those of them who placed lower.
ALTER TABLE standings ADD COLUMN beaten INTEGER NOT NULL DEFAULT 0;
ALTER TABLE standings ADD COLUMN rivals INTEGER NOT NULL DEFAULT 0;

-- The period 'day 2026-12-25'. Only today's can be read, so only the last day with a result is filled in.
CREATE TEMP TABLE last_day AS
SELECT id, server_id, game, user_id, verdict, rating, provisional,
       'day ' || date(CAST(ended_at AS INTEGER), 'unixepoch') AS period,
       CASE WHEN unrated IS NULL THEN 'people' ELSE (
           SELECT level FROM results AS computer WHERE computer.table_id = results.table_id AND level IS NOT NULL
           ORDER BY CASE level WHEN 'hard' THEN 1 WHEN 'normal' THEN 2 WHEN 'easy' THEN 3 ELSE 4 END LIMIT 1
       ) END AS ladder
FROM results
WHERE user_id IS NOT NULL AND (unrated IS NULL OR unrated = 'alone')
  AND ended_at >= (SELECT CAST(max(ended_at) / 86400 AS INTEGER) * 86400 FROM results);

INSERT INTO standings (server_id, ladder, period, game, user_id, games, wins, rating, provisional)
SELECT day.*, rating, provisional
FROM (SELECT server_id, ladder, period, game, user_id, count(*), count(*) FILTER (WHERE verdict = 'win')
      FROM last_day GROUP BY server_id, ladder, period, game, user_id) AS day
JOIN (SELECT *, row_number() OVER (PARTITION BY server_id, ladder, game, user_id ORDER BY id DESC) AS age
      FROM last_day) USING (server_id, ladder, period, game, user_id)
WHERE age = 1;

INSERT INTO standings (server_id, ladder, period, game, user_id, games, wins, rating, provisional)
SELECT server_id, ladder, period, '', user_id, sum(games), sum(wins),
       CAST(round(1.0 * sum(rating * games) / sum(games)) AS INTEGER), min(provisional)
FROM standings WHERE period LIKE 'day %' GROUP BY server_id, ladder, period, user_id;

-- A rival counts as they did for the rating: not after five meetings in a day, nor as a leaver in the opening.
-- A week belongs to the year of its Thursday.
CREATE TEMP TABLE counted AS
SELECT server_id, user_id, game, season, day, date(day, '-3 days', 'weekday 4') AS thursday,
       count(*) FILTER (WHERE place < their_place) AS beaten, count(*) AS rivals
FROM (SELECT ours.server_id, ours.user_id, ours.game, ours.season, ours.place, ours.unrated,
             date(CAST(ours.ended_at AS INTEGER), 'unixepoch') AS day, theirs.place AS their_place,
             theirs.leaver = 1 AND turns - stand_in_turns < 3 AS left_early,
             dense_rank() OVER (PARTITION BY ours.server_id, ours.user_id, theirs.user_id, ours.game,
                                             CAST(ours.ended_at / 86400 AS INTEGER) ORDER BY ours.id) AS meeting
      FROM results AS ours
      JOIN results AS theirs ON theirs.table_id = ours.table_id AND theirs.seat != ours.seat
      JOIN seats ON seats.table_id = theirs.table_id AND seats.seat = theirs.seat
      WHERE ours.user_id IS NOT NULL AND theirs.level IS NULL) AS pairs
WHERE unrated IS NULL AND meeting <= 5 AND NOT (left_early AND their_place >= place)
GROUP BY server_id, user_id, game, season, day;

WITH by_period AS (
    SELECT *, 'all' AS period FROM counted
    UNION ALL SELECT *, 'season ' || season FROM counted
    UNION ALL SELECT *, substr(day, 1, 7) FROM counted
    UNION ALL SELECT *, printf('%s-W%02d', substr(thursday, 1, 4), (strftime('%j', thursday) + 6) / 7) FROM counted
    UNION ALL SELECT *, 'day ' || day FROM counted
), totals AS (
    SELECT server_id, period, game, user_id, sum(beaten) AS beaten, sum(rivals) AS rivals
    FROM by_period GROUP BY server_id, period, game, user_id
    UNION ALL
    SELECT server_id, period, '', user_id, sum(beaten), sum(rivals) FROM by_period GROUP BY server_id, period, user_id
)
UPDATE standings SET beaten = totals.beaten, rivals = totals.rivals
FROM totals
WHERE standings.server_id = totals.server_id AND standings.ladder = 'people' AND standings.period = totals.period
  AND standings.game = totals.game AND standings.user_id = totals.user_id;

DROP TABLE last_day;
DROP TABLE counted;

ALTER TABLE tables ADD COLUMN reserved INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN ready_checks INTEGER NOT NULL DEFAULT 0;
UPDATE tables SET reserved = 1
WHERE status = 'lobby' AND EXISTS (SELECT 1 FROM seats WHERE table_id = tables.id AND invited = 1);

ALTER TABLE seats ADD COLUMN agreed_at REAL;
ALTER TABLE seats ADD COLUMN asked INTEGER NOT NULL DEFAULT 0;
UPDATE seats SET agreed_at = (SELECT touched FROM tables WHERE id = seats.table_id)
WHERE user_id IS NOT NULL AND invited = 0 AND table_id IN (SELECT id FROM tables WHERE status = 'lobby');

-- Those who said no to a lobby, or whom its host removed. Erasing a person erases their rows here and below.
CREATE TABLE absentees (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    server_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    removed INTEGER NOT NULL,
    PRIMARY KEY (table_id, user_id),
    FOREIGN KEY (server_id, user_id) REFERENCES people ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE INDEX absentees_by_person ON absentees (server_id, user_id);

-- Only the latest are kept, to limit how often one person can ping another. `sent_at` is in uptime.
CREATE TABLE invitations (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    server_id INTEGER NOT NULL,
    host_id INTEGER NOT NULL,
    guest_id INTEGER NOT NULL,
    sent_at REAL NOT NULL,
    PRIMARY KEY (table_id, guest_id),
    FOREIGN KEY (server_id, host_id) REFERENCES people ON DELETE CASCADE,
    FOREIGN KEY (server_id, guest_id) REFERENCES people ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE INDEX invitations_by_server ON invitations (server_id);

-- The moves that `normal` made for a `hard` computer whose search could not be run.
ALTER TABLE seats ADD COLUMN unsearched_moves INTEGER NOT NULL DEFAULT 0;

-- Finds a server's tables that have not ended, even one whose status is damaged.
CREATE INDEX tables_not_ended ON tables (server_id, id) WHERE status NOT IN ('finished', 'closed');

-- Forgetting someone holds the write lock, so it must not read every person.
CREATE INDEX people_by_user ON people (user_id);
CREATE INDEX absentees_by_user ON absentees (user_id);

ALTER TABLE tables ADD COLUMN origin TEXT;
ALTER TABLE tables ADD COLUMN rated INTEGER NOT NULL DEFAULT 1;
ALTER TABLE tables ADD COLUMN private INTEGER NOT NULL DEFAULT 0;
CREATE UNIQUE INDEX tables_by_origin ON tables (server_id, origin) WHERE origin IS NOT NULL;

-- `due` is in wall time. `subject` is the id of whatever that kind of timer is about.
CREATE TABLE timers (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    kind TEXT NOT NULL,
    subject INTEGER NOT NULL,
    due REAL NOT NULL,
    PRIMARY KEY (server_id, kind, subject)
) STRICT, WITHOUT ROWID;
