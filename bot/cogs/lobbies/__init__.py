"""Opening a table, and the presses of its lobby."""
