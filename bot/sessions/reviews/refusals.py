"""Why there is no review."""

from math import ceil

from bot.sessions.refusals import FixedRefusal
from games.core.errors import Refusal
from games.core.language import N_, ngettext


class NotYourGame(FixedRefusal):
    sentence = N_("A review is of your own moves, and you had no seat at this table. Try Replay.")


class NothingToReview(FixedRefusal):
    sentence = N_("You made no choices in this game, so there is nothing to review.")


class NoReviewsHere(FixedRefusal):
    sentence = N_("Reviews need the computer's search, which whoever runs me has turned off. Try Replay.")


class NoReviewNow(FixedRefusal):
    sentence = N_("I could not work out a review just now. Press Review again in a minute.")


class ReviewsBusy(FixedRefusal):
    sentence = N_("I am too busy for a review just now. Press Review again in a minute.")


class ReviewUnderWay(FixedRefusal):
    sentence = N_("I am still working on your last review. It will show where you asked for it.")


class TooManyReviews(Refusal):
    def __init__(self, seconds: float) -> None:
        super().__init__(
            ngettext(
                "You have had many reviews just now. You can have another in {n} minute.",
                "You have had many reviews just now. You can have another in {n} minutes.",
                ceil(seconds / 60),
            )
        )
