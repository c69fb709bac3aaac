"""Results, and the leaderboards that are kept up from them."""
