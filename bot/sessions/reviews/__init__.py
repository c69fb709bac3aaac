from bot.sessions.reviews.reviews import PROGRESS_STEPS, Reviewed, Reviews

__all__ = ["PROGRESS_STEPS", "Reviewed", "Reviews"]
