"""`/admin check`."""
