"""One layout and one set of queries, for SQLite and PostgreSQL. All SQL is here."""
