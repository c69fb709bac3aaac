"""What a person can be refused at an event, and what they are told."""

from bot.sessions.refusals import FixedRefusal
from games.core.errors import Refusal
from games.core.language import N_


class BadPlan(Refusal):
    pass


class TooManyEvents(Refusal):
    pass


class TooManyComputers(Refusal):
    pass


class NoSuchEvent(FixedRefusal):
    sentence = N_("There is no such event in this server. /event list shows those that there are.")


class DamagedEvent(NoSuchEvent):
    sentence = N_("I cannot read this event any more, so it will not run. Create another with /event create.")


class EventOver(FixedRefusal):
    sentence = N_("This event is over. /event list shows any others.")


class EventStarted(FixedRefusal):
    sentence = N_("This event has already started.")


class StartsLater(FixedRefusal):
    sentence = N_("This event is planned for later.")


class StillCheckingIn(FixedRefusal):
    sentence = N_("Some people have yet to check in.")


class NothingToChange(FixedRefusal):
    sentence = N_("That is how it is already, so nothing has changed.")


class NotWeekly(FixedRefusal):
    sentence = N_("This event does not repeat.")


class WeekAhead(FixedRefusal):
    sentence = N_("This week's night has been played. You can start the next one within a week of its time.")


class EventFull(FixedRefusal):
    sentence = N_("This event is full. A place opens when someone leaves.")


class NoRoundLeft(FixedRefusal):
    sentence = N_("Every round of this event has been dealt, so it is too late to join. You can still watch.")


class NotEntered(FixedRefusal):
    sentence = N_("You are not in this event.")


class TheyAreNotEntered(FixedRefusal):
    sentence = N_("They are not in this event.")


class NoRoundToLeave(FixedRefusal):
    sentence = N_("Every round has been dealt already. To give up a table, use /leave.")


class RemovedFromEvent(FixedRefusal):
    sentence = N_("You were removed from this event, and cannot join it again.")


class NotOrganiser(FixedRefusal):
    sentence = N_("Only the organiser, or someone with Manage Events, can do that.")


class AdminsOnly(FixedRefusal):
    sentence = N_("In this server only admins create events. Ask one, or open a table with /play.")


class TooFewEntrants(FixedRefusal):
    sentence = N_("It takes two to start, and one of them a person. Wait for more, or add a computer.")


class NoComputer(FixedRefusal):
    sentence = N_("There is no computer in this event.")


class NothingToManage(FixedRefusal):
    sentence = N_("You are not organising any event here. /event list shows them all.")
