"""What Discord lets the bot do in a table's channel, as far as presses and refusals have shown."""

from dataclasses import dataclass

import discord

from bot.ui.delivery.requests.absence import Absence, known_absence, possible_absence
from bot.ui.delivery.requests.faults import Fault
from bot.ui.delivery.requests.permissions import may_attach, missing_to_post
from games.core.language import _, ngettext
from games.core.words import listed

SECONDS_BEFORE_ASKING_AGAIN = 60


@dataclass(slots=True)
class Access:
    anonymous: bool = False
    forbidden: bool = False
    _may_attach: bool = True
    _picture_refused: bool = False
    _sending_refused: bool = False
    _refused_at: float | None = None
    _missing: tuple[str, ...] = ()
    _permissions: int = 0
    _in_thread: bool = False
    _absence: Absence | None = None
    _absence_if_refused: Absence | None = None

    @property
    def pictures(self) -> bool:
        return self._may_attach and not self._picture_refused

    @property
    def may_send(self) -> bool:
        return not (self._missing or self._sending_refused)

    def observe(self, interaction: discord.Interaction, now: float) -> None:
        """An interaction says what the bot may do in its channel, so no refusal is retried blindly."""
        absence = known_absence(interaction)
        changed = interaction.app_permissions.value != self._permissions or absence != self._absence
        self._permissions, self._absence = interaction.app_permissions.value, absence
        self._in_thread = isinstance(interaction.channel, discord.Thread)
        self._missing, self._sending_refused = tuple(missing_to_post(interaction)), False
        self._absence_if_refused = None if self._missing else possible_absence(interaction)
        if changed or self._refused_at is None or now >= self._refused_at + SECONDS_BEFORE_ASKING_AGAIN:
            self._may_attach, self._picture_refused, self.anonymous = may_attach(interaction), False, False
            self.forbidden = self.forbidden and bool(self._missing or absence)

    def simplify(self, fault: Fault, had_picture: bool, now: float) -> bool:
        """Leaves out of the next frame whatever may have been refused, and says whether there was any."""
        if fault is Fault.MISSING_PERMISSION and had_picture:
            self._may_attach = False
        elif fault is Fault.CONTENT_REFUSED and had_picture:
            self._picture_refused = True
        elif fault in (Fault.CONTENT_REFUSED, Fault.WORDS_BLOCKED) and not self.anonymous:
            self.anonymous = True
        else:
            return False
        self._refused_at = now
        return True

    def forbid(self, now: float) -> None:
        self.forbidden, self._refused_at = True, now

    def ask_again(self) -> None:
        self.forbidden = False

    def refuse_sending(self) -> None:
        self._sending_refused = True

    @property
    def trouble(self) -> str:
        """What the players should be told."""
        if self._absence:
            return self._absence.advice
        if self.may_send and not self.forbidden:
            return "" if self._may_attach else _("No pictures: I need the Attach Files permission here.")
        if self._absence_if_refused:
            return self._absence_if_refused.advice
        sending = "Send Messages in Threads" if self._in_thread else "Send Messages"
        names = self._missing or (("View Channel", sending) if self.forbidden else (sending,))
        return ngettext(
            "I need the {permissions} permission here to update the table. Play on from your hand.",
            "I need the {permissions} permissions here to update the table. Play on from your hand.",
            len(names),
            permissions=listed(map(_, names)),
        )
