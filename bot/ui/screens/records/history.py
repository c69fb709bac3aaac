"""A person's finished tables."""

from bot.sessions.answers import PastTable, Rival
from bot.sessions.records.records import History
from bot.table import Verdict
from bot.ui.ids import Action
from bot.ui.names import COMPUTER_MARK, level_name, short_name, visible_name
from bot.ui.screen import Block, Entry, Screen, dotted, lines, small, timestamp
from bot.ui.screens import buttons
from bot.ui.screens.playing.questions import game_label
from games.computer.levels import Level
from games.core.language import N_, _, ngettext
from games.core.words import listed, numeral

VERDICTS = {Verdict.WIN: N_("🏆 Won"), Verdict.DRAW: N_("🤝 Shared first"), Verdict.LOSS: N_("Lost")}
MOST_RIVALS_NAMED = 2


def history_screen(user_id: int, name: str, history: History, *, own: bool = False) -> Screen:
    """Only someone's `own` tables can be reviewed."""
    return Screen(
        lines(
            "### 📜 " + _("{name}: finished tables", name=visible_name(name)),
            small(buttons.page_number(history.paging)),
        ),
        *(block for past in history.tables for block in _row(past, own)),
        "" if history.tables else _("No finished games in this server yet. `/play` starts one."),
        buttons.turn_pages(history.paging, Action.HISTORY, user_id),
    )


def _row(past: PastTable, own: bool) -> list[Block]:
    """An entry has room for one button, so two go underneath."""
    if own:
        return [_summary(past), [buttons.replay(past.id), buttons.review(past.id)]]
    return [Entry(_summary(past), buttons.replay(past.id))]


def _summary(past: PastTable) -> str:
    end = past.result
    verdict = _("Left") if end.leaver else _(VERDICTS[end.verdict])
    if end.verdict is Verdict.LOSS and not end.leaver and len(past.rivals) > 1:
        verdict = _("#{place} of {seats}", place=end.place, seats=len(past.rivals) + 1)
    rivals = [_rival(rival) for rival in past.rivals]
    if len(rivals) > MOST_RIVALS_NAMED:
        rivals[1:] = [ngettext("{n} other", "{n} others", len(rivals) - 1)]
    when = dotted(_("Table {number}", number=past.id), timestamp(past.ended_at))
    return lines(
        dotted(game_label(past.game), verdict, None if end.score is None else f"**{numeral(end.score)}**"),
        small(
            dotted(_("Against {rivals}", rivals=listed(rivals)), when, _("unrated") if end.unrated else "")
        ),
    )


def _rival(rival: Rival) -> str:
    if rival.level:
        return f"{COMPUTER_MARK} {level_name(Level(rival.level))}"
    return short_name(rival.name)
