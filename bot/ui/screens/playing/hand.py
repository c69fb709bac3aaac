"""A person's private message at a table."""

from dataclasses import replace
from functools import partial

from bot.sessions.tables.placings import Peril, peril
from bot.table import Status, Table
from bot.ui.ids import LONGEST_ID, Action, press_id
from bot.ui.names import Names
from bot.ui.screen import Accent, Button, Image, Screen, dotted, lines, small
from bot.ui.screens import buttons
from bot.ui.screens.playing import result
from bot.ui.screens.playing import table as public
from bot.ui.screens.playing.browsing import Browsing
from bot.ui.screens.playing.picker import next_steps, picker
from bot.ui.screens.sources import framing_of
from games.core.game import Seat
from games.core.language import N_, _
from games.core.scene import Choice, Scene, Tone, code_of, path_of

# In a hint's id, once its price has been accepted.
ACCEPTED = "yes"
PERILS = {
    Peril.NEXT_MISS: N_("Missing another turn can cost you your place, whatever your score."),
    Peril.OVER: N_(
        "You have missed over a third of your turns. If that still holds at the end, you forfeit."
    ),
    Peril.CERTAIN: N_("You have missed too many turns to keep your place, but you can still play on."),
}


def hand_screen(
    table: Table,
    seat: Seat,
    wall_time: public.WallTime,
    browsing: Browsing,
    trouble: str = "",
    *,
    full: bool = False,
    plays_elsewhere: bool = False,
) -> Screen:
    """`full` gives all the words without being asked, and so has no button for them."""
    if table.status is Status.CLOSED:
        return public.closed_screen(table)
    notices = lines(f"❗ {browsing.notice}" if browsing.notice else "", small(trouble))
    for names in (Names(table), Names(table, anonymous=True)):
        if table.status is Status.FINISHED:
            screen = _ended(table, seat, names, notices)
        elif seat in table.awaited:
            screen = _on_turn(table, seat, names, notices, wall_time, browsing, full)
            if not full:
                screen.in_words = partial(hand_screen, table, seat, wall_time, browsing, trouble, full=True)
        else:
            screen = _off_turn(table, seat, names, notices)
        if screen.fits:
            break
    if plays_elsewhere and seat not in table.awaited:
        _offer_next_table(screen)
    return screen


def confirm_hint(table: Table, decision: int, browsing: Browsing) -> Screen:
    accept = press_id(Action.HINT, table.id, decision, ACCEPTED, *browsing.carried)
    return Screen(
        lines(f"**{_('Take a hint?')}**", _("A hint takes this table off the leaderboards.")),
        [
            Button(_("Show the hint"), accept, Tone.MAIN, "💡"),
            Button(_("Play without"), press_id(Action.BACK, table.id, *browsing.arguments(decision))),
        ],
        accent=Accent.GOLD,
    )


def _offer_next_table(screen: Screen) -> None:
    """It does not say that another table is waiting, for that could change while this hand is not redrawn."""
    button = Button(_("Next table"), press_id(Action.NEXT_TABLE), Tone.MAIN)
    if isinstance(last_row := screen.blocks[-1], list):
        last_row.insert(0, button)
    else:
        screen.blocks.append([button])


def _on_turn(
    table: Table,
    seat: Seat,
    names: Names,
    notices: str,
    wall_time: public.WallTime,
    browsing: Browsing,
    full: bool,
) -> Screen:
    scene = table.play.scene(seat, browsing.picked)
    if browsing.picked and not next_steps(scene.choices, browsing.picked):
        scene, browsing = table.play.scene(seat), replace(browsing, picked=())
    decision, wordy = table.decision(seat), full or browsing.details
    hinted = (
        next((each for each in scene.choices if code_of(each) == browsing.hint), ()) if browsing.hint else ()
    )
    choices = picker(
        table.id, decision, scene.choices, browsing.picked, browsing.page, browsing.carried, path_of(hinted)
    )
    question, *explanation = names.fill(scene.prompt).splitlines()
    advice = _hint(hinted, names) or small(_peril(table, seat))
    if not advice and scene.tip and (wordy or (table.players[seat].newcomer and not browsing.picked)):
        advice = small(f"🎓 {names.fill(scene.tip)}")
    heading = dotted(
        f"**{_('Your turn')}**", names.fill(scene.headline), public.deadline(table, seat, wall_time)
    )
    if not table.play.decision(seat):
        heading = lines(framing_of(table).welcome, heading)
    asking = lines(
        notices, public.warning(scene, names), advice, question if "**" in question else f"**{question}**"
    )
    controls = [*choices.navigation, *_controls(table, decision, browsing, full)]
    if not wordy:
        return Screen(
            lines(heading, public.news(scene, names)),
            Image.of(scene.picture_with_hand, scene.alt),
            asking,
            *choices.rows,
            controls,
            accent=Accent.GOLD,
        )
    return Screen(
        lines(heading, small(dotted(table.box.name, public.table_number(table)))),
        # A phone shows the foot of a message, so the words that repeat the picture go above it.
        lines(
            small(public.standings(table, scene, names)), public.position(scene, names), small(_held(scene))
        ),
        public.events(scene, names),
        Image.of(scene.details_picture or scene.picture_with_hand, scene.alt),
        lines(asking, small(explanation, map(names.fill, choices.details))),
        *choices.rows,
        controls,
        accent=Accent.GOLD,
    )


def _controls(table: Table, decision: int, browsing: Browsing, full: bool) -> list[Button]:
    controls = []
    if not full:
        toggled = replace(browsing, details=not browsing.details)
        label = _("Less") if browsing.details else _("Details")
        controls.append(Button(label, press_id(Action.DETAILS, table.id, *toggled.arguments(decision))))
    if (table.solitary or table.friendly) and not browsing.hint:
        controls.append(Button(_("Hint"), press_id(Action.HINT, table.id, decision, "", *browsing.carried)))
    return [*controls, _how_to_play(table, *browsing.arguments(decision))]


def _how_to_play(table: Table, *way_back: object) -> Button:
    """If the way back to the middle of a move is too long for an id, the reader comes back to its start."""
    page_id = partial(press_id, Action.RULES_PAGE, table.id, table.box.id, 0)
    return Button(
        _("How to play"), page_id(*way_back) if len(page_id(*way_back)) <= LONGEST_ID else page_id()
    )


def _off_turn(table: Table, seat: Seat, names: Names, notices: str) -> Screen:
    """It is not redrawn for each move of the others, so it holds only the past and the seat's own cards."""
    player = table.players[seat]
    heading = lines(_heading(table), notices)
    if player.left:
        return Screen(
            lines(heading, _("You left this table. A computer has your seat.")), accent=Accent.QUIET
        )
    danger = _peril(table, seat)
    if player.away:
        away = _("Your time ran out twice, so a stand-in has your seat.")
        danger = danger or _("Staying away can cost you your place.")
        return Screen(lines(heading, away, danger), [buttons.im_back(table)], accent=Accent.QUIET)
    scene = table.play.scene(seat)
    missed = _("Your time ran out, so a stand-in played that turn.") if player.missed_in_a_row else ""
    return Screen(
        lines(
            heading,
            "" if notices else missed,
            danger,
            public.news(scene, names),
            _held(scene),
            small(_("Your next turn, or the result, will show here.")),
        ),
        [Button(_("Refresh"), press_id(Action.HAND, table.id)), _how_to_play(table)],
        accent=Accent.QUIET,
    )


def _ended(table: Table, seat: Seat, names: Names, notices: str) -> Screen:
    """The public table has the whole ranking."""
    last_news = public.news(table.play.scene(None), names) if table.play.outcome else ""
    return Screen(
        lines(_heading(table), notices, last_news),
        lines(result.announcement(table, names), result.ranking(table, names, only=seat)),
        small(framing_of(table).after_the_result),
        [public.what_next(table), buttons.review(table.id), buttons.details(table)],
        accent=Accent.GOLD,
    )


def _peril(table: Table, seat: Seat) -> str:
    sentence = PERILS.get(peril(table, seat))
    return f"⚠️ {_(sentence)}" if sentence else ""


def _heading(table: Table) -> str:
    return dotted(f"{table.box.emoji} **{table.box.name}**", public.table_number(table))


def _held(scene: Scene) -> str:
    return _("**You hold:** {cards}", cards=scene.hand.text) if scene.hand else ""


def _hint(choice: Choice, names: Names) -> str:
    if not choice:
        return ""
    presses = " → ".join(f"**{f'{step.emoji} {step.label}'.strip()}**" for step in choice)
    if not choice[-1].reason:
        return "💡 " + _("Try {presses}.", presses=presses)
    return "💡 " + _("Try {presses}: {reason}.", presses=presses, reason=names.fill(choice[-1].reason))
