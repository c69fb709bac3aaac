"""What `/admin check` posts to try a channel, and its report."""

from enum import Enum
from typing import NamedTuple

from bot.ui.screen import Accent, Image, Screen, lines, small
from games.core.language import N_, _
from games.registry import GAMES


class Trial(Enum):
    POST = N_("Post a message")
    PICTURE = N_("Edit it with a picture")
    PRIVATE = N_("Answer you privately")
    PRIVATE_PICTURE = N_("Edit that with a picture")
    PING = N_("Ping you")
    THREAD = N_("Start a thread")
    CALENDAR = N_("List game nights in Events")
    CLEAN_UP = N_("Clean up")
    HOUSE_RULES = N_("Open a table here")


class TrialResult(Enum):
    PASSED = "✅"
    FAILED = "❌"
    UNTRIED = "⚪"


class Finding(NamedTuple):
    trial: Trial
    verdict: TrialResult
    advice: str = ""


def sample_screen() -> Screen:
    example = next(iter(GAMES.values())).example()
    return Screen(_("Checking this channel…"), Image.of(example.picture, _("Some cards, as a test.")))


def sample_ping(user_id: int) -> Screen:
    return Screen(_("{called}, this is the test ping of /admin check.", called=f"<@{user_id}>"))


def report_screen(findings: list[Finding]) -> Screen:
    """One cause often fails several trials, and its advice is given once."""
    mends = dict.fromkeys(each.advice for each in findings if each.verdict is TrialResult.FAILED)
    notes = [each.advice for each in findings if each.verdict is TrialResult.UNTRIED]
    heading = _("This channel has trouble") if mends else _("This channel is ready for play")
    return Screen(
        lines("### " + heading, map(_line, findings)),
        *mends,
        small(notes),
        accent=Accent.GOLD if mends else Accent.FELT,
    )


def _line(finding: Finding) -> str:
    trial = _(finding.trial.value)
    if finding.verdict is TrialResult.UNTRIED:
        trial = _("{trial}: not tried", trial=trial)
    return f"{finding.verdict.value} {trial}"
