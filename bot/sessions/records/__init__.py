from bot.sessions.records.records import (
    BoardQuery,
    Gap,
    History,
    Leaderboard,
    Paging,
    Records,
    Stats,
    has_medal,
)

__all__ = ["BoardQuery", "Gap", "History", "Leaderboard", "Paging", "Records", "Stats", "has_medal"]
