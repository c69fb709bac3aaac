"""Changes to the list of channels where a server allows play. An empty list allows them all."""

from typing import NamedTuple

from games.core.errors import Refusal
from games.core.language import _

MOST_CHANNELS = 50


class BadChannelChange(Refusal):
    pass


class ChannelChange(NamedTuple):
    allow: int | None = None
    remove: int | None = None
    everywhere: bool = False

    def applied_to(self, channels: tuple[int, ...]) -> tuple[int, ...]:
        if self.allow and self.allow == self.remove:
            raise BadChannelChange(_("That would allow and remove the same channel. Choose one of the two."))
        if self.everywhere and self.remove:
            raise BadChannelChange(_("I cannot allow every channel but one. Allow the others one by one."))
        if self.everywhere and self.allow:
            return (self.allow,)
        changed = set() if self.everywhere else set(channels) - {self.remove}
        if self.allow:
            changed.add(self.allow)
        if len(changed) > MOST_CHANNELS:
            raise BadChannelChange(
                _("The list holds at most {most} channels. Remove one first.", most=MOST_CHANNELS)
            )
        return tuple(sorted(changed))

    def outcome(self, before: tuple[int, ...], after: tuple[int, ...]) -> str:
        """What an admin might not expect of this change."""
        if before and not after:
            return _("The list is now empty, so tables may open in every channel.")
        if after and not before:
            return _("Tables may now open only in that channel and its threads.")
        if before != after:
            return (
                _("The channel to remove was not on the list.")
                if self.remove and self.remove not in before
                else ""
            )
        if self.remove and not before:
            return _(
                "Nothing changed. There is no list to take it off: allow the channels that you want instead."
            )
        if self.remove:
            return _("Nothing changed: that channel was not on the list.")
        if self.allow:
            return _("Nothing changed: that channel was on the list already.")
        return _("Nothing changed: tables could open in every channel already.")
