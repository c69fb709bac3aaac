from bot.sessions.records.records import BoardQuery, Paging, Records

__all__ = ["BoardQuery", "Paging", "Records"]
