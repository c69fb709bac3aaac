"""What lobbies store beside their tables."""
