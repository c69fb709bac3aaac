"""The two drivers, and the layout, queries and migrations that they share."""
