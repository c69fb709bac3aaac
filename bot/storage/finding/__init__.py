"""Lists of tables, and alerts."""
