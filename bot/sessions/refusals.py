"""What a person can be refused, and what they are told."""

from bot.runtime.jobs import AlreadyReported
from bot.table import LONGEST_STAKE
from games.core.errors import Refusal
from games.core.language import N_, _


class FixedRefusal(Refusal):
    """A subclass of a refusal words it for a case in which the usual reason or next step would be false."""

    sentence = ""

    def __init__(self) -> None:
        super().__init__(_(self.sentence))


class NoSuchTable(FixedRefusal):
    sentence = N_("There is no such table in this server. Open a new one with /play.")


class NoSuchTableToClose(NoSuchTable):
    sentence = N_("There is no such table in this server. /admin tables lists the live ones.")


class DamagedTable(Refusal, AlreadyReported):
    """Its stored rows cannot be read. It is `live` until someone closes it."""

    def __init__(self, table_id: int, *, live: bool) -> None:
        super().__init__(
            _(
                "Sorry: I cannot read my record of table {number}, so it cannot go on. "
                "Its players can close it with /leave, and nobody loses.",
                number=table_id,
            )
            if live
            else _("Table {number} has ended, and I cannot read my record of it. Sorry.", number=table_id)
        )
        self.live = live


class NotSeated(FixedRefusal):
    sentence = N_("You have no seat at this table. Open one of your own with /play.")


class NotSeatedYet(NotSeated):
    sentence = N_("You have no seat at this table. Press Deal me in next to play its next game.")


class NotJoined(NotSeated):
    sentence = N_("You have no seat in this lobby yet. Press Join to take one.")


class NothingToLeave(NotSeated):
    sentence = N_("You have no seat in this lobby, so there is nothing to leave.")


class NotInvited(NotSeated):
    sentence = N_("That invitation is not for you, or you have answered it already.")


class DidNotPlay(NotSeated):
    sentence = N_("You had no seat at this table, so its rematch is not yours to call. Use /play.")


class CameLate(DidNotPlay):
    sentence = N_("Only those who played can call the rematch. Press Deal me in next to be in it.")


class InTheGroupAlready(FixedRefusal):
    sentence = N_("You have a seat at this table, so its rematch will call you anyway.")


class NoLongerAlone(FixedRefusal):
    sentence = N_("Someone has joined your own lobby, so I kept you there. Press Start on it to play.")


class OutOfSight(FixedRefusal):
    sentence = N_("That table is in a channel that you cannot see. Use /tables to find another.")


class NotPlaying(FixedRefusal):
    sentence = N_("You are not at any table. Open one with /play.")


class AlreadySeated(FixedRefusal):
    sentence = N_("You already have a seat here. The lobby says what the start is waiting for.")


class AlreadyInRematch(AlreadySeated):
    sentence = N_("You are in the rematch already. It has not started yet, and /table shows it.")


class AlreadyAccepted(AlreadySeated):
    sentence = N_("You have a seat here. To give it up, press Leave in the lobby.")


class AlreadyStarted(FixedRefusal):
    sentence = N_("This table has already started. Open another with /play.")


class StartedWithoutThem(AlreadyStarted):
    sentence = N_("This table has already started. Press Deal me in next to play its next game.")


class AlreadyPlaying(AlreadyStarted):
    sentence = N_("This table has started, and you are in it. Press My hand to play.")


class NotStarted(FixedRefusal):
    sentence = N_("This table has not started yet. Its lobby says what the start is waiting for.")


class TableOver(FixedRefusal):
    sentence = N_("This table has ended. Open a new one with /play.")


class NothingToClose(TableOver):
    sentence = N_("That table has ended already. /admin tables lists the live ones.")


class NotFinished(FixedRefusal):
    sentence = N_("Only a table that has a result has a replay or a rematch. /history lists yours.")


class RematchUnderWay(FixedRefusal):
    sentence = N_("The rematch went ahead without you. Open another table with /play.")


class Removed(FixedRefusal):
    sentence = N_("The host removed you from this lobby. Open one of your own with /play.")


class Reserved(FixedRefusal):
    sentence = N_("This table is kept for those who were invited. Open one of your own with /play.")


class ReservedForTheRematch(Reserved):
    sentence = N_("This lobby is for those of the last game. Press Deal me in next to join them.")


class TableFull(FixedRefusal):
    sentence = N_("Every seat here is taken or kept for someone. Open another table with /play.")


class NoSeatForComputer(TableFull):
    sentence = N_("Every seat is taken or kept for someone. To add a computer, remove a player first.")


class NotHost(FixedRefusal):
    sentence = N_("Only the host, who has the 👑, can do that. Ask them.")


class TooFewPlayers(FixedRefusal):
    sentence = N_("You need an opponent. Wait for someone to join, or press Add computer.")


class NobodyElseReady(TooFewPlayers):
    sentence = N_("Without them you would have no opponent. Wait for their answer.")


class SeatChanged(FixedRefusal):
    sentence = N_("That seat has changed since. Look at the lobby and try again.")


class TermsChanged(FixedRefusal):
    sentence = N_("The host has just changed the terms. Read them in the lobby, and press I'm ready there.")


class HasLeft(FixedRefusal):
    sentence = N_("You left this table, and cannot come back to it. Open another with /play.")


class StaleMove(FixedRefusal):
    sentence = N_("That button was from an earlier move, so this press did nothing.")


class AlreadyPlayed(StaleMove):
    sentence = N_("Your turn came first, so that card has been played.")


class JustErased(FixedRefusal):
    """The work would have stored something that `/forget-me` has erased since it began."""

    sentence = N_("My records changed just as you asked, so that did nothing. Try again.")


class TableChanged(StaleMove):
    """Another process wrote to the table first."""

    sentence = N_("The table changed just as you pressed, so this press did nothing. Try again.")


class StandInPlaying(FixedRefusal):
    sentence = N_("Your time ran out, so a stand-in is playing for you.")


class NotAway(FixedRefusal):
    sentence = N_("Your seat is your own already. Press My hand to play.")


class NoHints(FixedRefusal):
    sentence = N_("Hints are only for friendly tables, and those where one person plays against computers.")


class NoHintsInTheDaily(NoHints):
    sentence = N_("The daily has no hints.")


class NoHintNow(FixedRefusal):
    sentence = N_("I could not work out a hint just now, so none was used. Try again in a moment.")


class BadOpponent(Refusal):
    pass


class InvitationsOff(FixedRefusal):
    sentence = N_("They have turned invitations off. Use /play with no opponent, and they can join.")


class StillInvited(FixedRefusal):
    sentence = N_("You have invited them already. Wait for their answer, or /leave that lobby first.")


class InvitedTooOften(Refusal):
    def __init__(self, minutes: int, *, declined: bool) -> None:
        super().__init__(
            _(
                "They have just said no thanks. Ask again in {minutes} minutes, "
                "or open a table for anyone with /play.",
                minutes=minutes,
            )
            if declined
            else _(
                "You have just invited them several times. Ask again in {minutes} minutes, "
                "or open a table for anyone with /play.",
                minutes=minutes,
            )
        )


class Banned(FixedRefusal):
    sentence = N_("An admin has barred you from this server's card games.")


class StakesOff(FixedRefusal):
    sentence = N_("This server has turned stakes off. Try again without one.")


class StakeTooLong(FixedRefusal):
    def __init__(self) -> None:
        Refusal.__init__(
            self, _("A stake can be at most {most} characters long. Shorten it.", most=LONGEST_STAKE)
        )


class WrongChannel(Refusal):
    def __init__(self, channels: tuple[int, ...]) -> None:
        super().__init__(_("This server keeps card games to certain channels."))
        self.channels = channels


class TooManyTables(Refusal):
    pass


class ClosingOwnTable(FixedRefusal):
    sentence = N_("You cannot close a game that you have played in. Use /leave, or ask another admin.")


class OwnTableLeft(ClosingOwnTable):
    sentence = N_("You cannot close a game that you have played in, even after leaving. Ask another admin.")


class NoSuchSeason(Refusal):
    def __init__(self, current: int) -> None:
        super().__init__(_("There is no such season. This is season {current}.", current=current))


class SeasonChanged(FixedRefusal):
    sentence = N_("That season has already been started. /admin season starts the next.")


class PrivateTable(FixedRefusal):
    sentence = N_("That table is private, so it is shown only in its players' hands.")
