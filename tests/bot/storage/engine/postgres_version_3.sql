-- The first layout on PostgreSQL, from which later migrations are tested. It never changes.

CREATE TABLE facts (
    name TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (name)
);

CREATE TABLE preferences (
    user_id BIGINT NOT NULL,
    full_text BOOLEAN DEFAULT false NOT NULL,
    invitations BOOLEAN DEFAULT true NOT NULL,
    PRIMARY KEY (user_id)
);

CREATE TABLE servers (
    id BIGINT NOT NULL,
    clock TEXT DEFAULT 'normal' NOT NULL,
    stakes BOOLEAN DEFAULT true NOT NULL,
    threads BOOLEAN DEFAULT false NOT NULL,
    channels TEXT DEFAULT '[]' NOT NULL,
    season BIGINT DEFAULT 1 NOT NULL,
    removed_at DOUBLE PRECISION,
    PRIMARY KEY (id)
);

CREATE TABLE people (
    server_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (server_id, user_id),
    FOREIGN KEY(server_id) REFERENCES servers (id) ON DELETE CASCADE
);
CREATE INDEX people_by_user ON people (user_id);

CREATE TABLE standings (
    server_id BIGINT NOT NULL,
    ladder TEXT NOT NULL,
    period TEXT NOT NULL,
    game TEXT NOT NULL,
    user_id BIGINT NOT NULL,
    games BIGINT NOT NULL,
    wins BIGINT NOT NULL,
    mu DOUBLE PRECISION,
    sigma DOUBLE PRECISION,
    rating BIGINT,
    provisional BOOLEAN NOT NULL,
    beaten BIGINT DEFAULT 0 NOT NULL,
    rivals BIGINT DEFAULT 0 NOT NULL,
    PRIMARY KEY (server_id, ladder, period, game, user_id),
    FOREIGN KEY(server_id) REFERENCES servers (id) ON DELETE CASCADE
);
CREATE INDEX standings_by_person ON standings (user_id, server_id, ladder, period);

CREATE TABLE tables (
    id BIGSERIAL NOT NULL,
    server_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    game TEXT NOT NULL,
    version BIGINT NOT NULL,
    rematch_of BIGINT,
    options TEXT NOT NULL,
    clock TEXT NOT NULL,
    stake TEXT NOT NULL,
    status TEXT NOT NULL,
    closure TEXT,
    hinted BOOLEAN NOT NULL,
    seed BYTEA,
    revision BIGINT NOT NULL,
    touched DOUBLE PRECISION NOT NULL,
    due DOUBLE PRECISION,
    message_id BIGINT,
    shown_revision BIGINT DEFAULT -1 NOT NULL,
    ping_id BIGINT,
    pinged_for BIGINT,
    reserved BOOLEAN DEFAULT false NOT NULL,
    ready_checks BIGINT DEFAULT 0 NOT NULL,
    origin TEXT,
    rated BOOLEAN DEFAULT true NOT NULL,
    private BOOLEAN DEFAULT false NOT NULL,
    PRIMARY KEY (id),
    FOREIGN KEY(server_id) REFERENCES servers (id) ON DELETE CASCADE
);
CREATE UNIQUE INDEX tables_by_origin ON tables (server_id, origin) WHERE origin IS NOT NULL;
CREATE INDEX tables_by_rematch ON tables (rematch_of) WHERE rematch_of IS NOT NULL;
CREATE INDEX tables_by_server ON tables (server_id, status);
CREATE INDEX tables_not_ended ON tables (server_id, id) WHERE (status NOT IN ('finished', 'closed'));

CREATE TABLE timers (
    server_id BIGINT NOT NULL,
    kind TEXT NOT NULL,
    subject BIGINT NOT NULL,
    due DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (server_id, kind, subject),
    FOREIGN KEY(server_id) REFERENCES servers (id) ON DELETE CASCADE
);

CREATE TABLE unlisted (
    server_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    PRIMARY KEY (server_id, user_id),
    FOREIGN KEY(server_id) REFERENCES servers (id) ON DELETE CASCADE
);

CREATE TABLE absentees (
    table_id BIGINT NOT NULL,
    server_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    removed BOOLEAN NOT NULL,
    PRIMARY KEY (table_id, user_id),
    FOREIGN KEY(server_id, user_id) REFERENCES people (server_id, user_id) ON DELETE CASCADE,
    FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
CREATE INDEX absentees_by_person ON absentees (server_id, user_id);
CREATE INDEX absentees_by_user ON absentees (user_id);

CREATE TABLE forgotten_seats (
    table_id BIGINT NOT NULL,
    seat BIGINT NOT NULL,
    worth TEXT NOT NULL,
    PRIMARY KEY (table_id, seat),
    FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);

CREATE TABLE invitations (
    table_id BIGINT NOT NULL,
    server_id BIGINT NOT NULL,
    host_id BIGINT NOT NULL,
    guest_id BIGINT NOT NULL,
    sent_at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (table_id, guest_id),
    FOREIGN KEY(server_id, host_id) REFERENCES people (server_id, user_id) ON DELETE CASCADE,
    FOREIGN KEY(server_id, guest_id) REFERENCES people (server_id, user_id) ON DELETE CASCADE,
    FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);

CREATE TABLE moves (
    table_id BIGINT NOT NULL,
    number BIGINT NOT NULL,
    seat BIGINT NOT NULL,
    code TEXT NOT NULL,
    PRIMARY KEY (table_id, number),
    FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);

CREATE TABLE results (
    id BIGSERIAL NOT NULL,
    table_id BIGINT NOT NULL,
    seat BIGINT NOT NULL,
    server_id BIGINT NOT NULL,
    game TEXT NOT NULL,
    season BIGINT NOT NULL,
    ended_at DOUBLE PRECISION NOT NULL,
    user_id BIGINT,
    level TEXT,
    place BIGINT NOT NULL,
    score BIGINT,
    verdict TEXT NOT NULL,
    leaver BOOLEAN NOT NULL,
    unrated TEXT,
    rating_before BIGINT,
    rating BIGINT,
    provisional BOOLEAN NOT NULL,
    PRIMARY KEY (id),
    UNIQUE (table_id, seat),
    FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
CREATE INDEX results_by_person ON results (server_id, user_id, id, game, table_id, place, score, verdict, leaver, unrated, rating, ended_at, season) WHERE user_id IS NOT NULL;
CREATE INDEX results_by_server ON results (server_id, id);

CREATE TABLE seats (
    table_id BIGINT NOT NULL,
    seat BIGINT NOT NULL,
    user_id BIGINT,
    level TEXT,
    host BOOLEAN NOT NULL,
    invited BOOLEAN NOT NULL,
    newcomer BOOLEAN NOT NULL,
    turns BIGINT NOT NULL,
    stand_in_turns BIGINT NOT NULL,
    missed_in_a_row BIGINT NOT NULL,
    timed_out BOOLEAN NOT NULL,
    has_left BOOLEAN NOT NULL,
    gone_at_revision BIGINT,
    deadline DOUBLE PRECISION,
    agreed_at DOUBLE PRECISION,
    asked BOOLEAN DEFAULT false NOT NULL,
    unsearched_moves BIGINT DEFAULT 0 NOT NULL,
    PRIMARY KEY (table_id, seat),
    FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
CREATE INDEX seats_by_person ON seats (user_id) WHERE user_id IS NOT NULL;
CREATE INDEX invitations_by_server ON invitations (server_id);
CREATE TABLE cardhall_version (version_num VARCHAR(32) NOT NULL PRIMARY KEY);
INSERT INTO cardhall_version VALUES ('0003');
