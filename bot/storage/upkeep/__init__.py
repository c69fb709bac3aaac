"""What an operator does to a database: counting, restoring and transferring."""
