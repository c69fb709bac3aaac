"""Tables, their messages, and the uptime in which they are timed."""
