"""A lobby and its options."""
