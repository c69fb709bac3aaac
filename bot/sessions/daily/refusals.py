"""What a person can be refused at the daily."""

from bot.sessions.refusals import FixedRefusal
from games.core.language import N_


class AlreadyAttempted(FixedRefusal):
    sentence = N_("You have had your one attempt at today's daily. A new deal comes tomorrow.")


class DamagedDay(FixedRefusal):
    sentence = N_("Sorry: I cannot read today's daily. It ends no streak, and a new deal comes tomorrow.")


class NoResult(FixedRefusal):
    sentence = N_("Only a daily that you have played to the end can be shared.")


class AlreadyShared(FixedRefusal):
    sentence = N_("You have shared this result already.")


class StillSecret(FixedRefusal):
    sentence = N_(
        "That would give away today's deal. It opens once you have finished /daily, or at midnight."
    )


class NoDownloadYet(FixedRefusal):
    sentence = N_("A daily can be downloaded once its day is over, since others may still play it.")
