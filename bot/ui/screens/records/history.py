"""A person's finished tables."""

from bot.sessions.answers import PastTable, Rival
from bot.sessions.records.records import History
from bot.table import Verdict
from bot.ui.ids import Action
from bot.ui.names import level_name, visible_name
from bot.ui.screen import Entry, Screen, dotted, lines, small, timestamp
from bot.ui.screens import buttons
from bot.ui.screens.playing import result
from bot.ui.screens.playing.questions import game_label
from games.computer.levels import Level
from games.core.language import N_, _
from games.core.words import labelled, listed, numeral
from games.registry import GAMES

VERDICTS = {Verdict.WIN: N_("🏆 Won"), Verdict.DRAW: N_("🤝 Shared first"), Verdict.LOSS: N_("Lost")}


def history_screen(user_id: int, name: str, history: History, *, own: bool = False) -> Screen:
    """Only someone's `own` tables can be reviewed."""
    return Screen(
        lines(
            "### 📜 " + _("{name}: finished tables", name=visible_name(name)),
            small(buttons.page_number(history.paging)),
        ),
        *(entry for past in history.tables for entry in _entries(past, own)),
        "" if history.tables else _("No finished games in this server yet. `/play` starts one."),
        buttons.turn_pages(history.paging, Action.HISTORY, user_id),
    )


def _entries(past: PastTable, own: bool) -> list[Entry]:
    """An entry has room for one button, so a table with two takes two."""
    game, end = _summary(past)
    if own:
        return [Entry(game, buttons.replay(past.id)), Entry(end, buttons.review(past.id))]
    return [Entry(lines(game, end), buttons.replay(past.id))]


def _summary(past: PastTable) -> tuple[str, str]:
    box, end = GAMES.get(past.game), past.result
    verdict = _("Left") if end.leaver else _(VERDICTS[end.verdict])
    if end.verdict is Verdict.LOSS and not end.leaver and len(past.rivals) > 1:
        verdict = _("#{place} of {seats}", place=end.place, seats=len(past.rivals) + 1)
    score = None if box is None or end.score is None else labelled(_(box.score_name), numeral(end.score))
    against = _("Against {rivals}", rivals=listed(map(_rival, past.rivals)))
    return (
        lines(dotted(game_label(past.game), verdict), small(against)),
        small(
            dotted(score, _("unrated") if end.unrated else result.rating_change(end)),
            dotted(_("Table {number}", number=past.id), timestamp(past.ended_at)),
        ),
    )


def _rival(rival: Rival) -> str:
    if rival.level:
        return _("the {level} computer", level=level_name(Level(rival.level)))
    return visible_name(rival.name)
