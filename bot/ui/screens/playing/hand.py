"""A person's private message at a table."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.sessions.tables.placings import Peril, peril
from bot.table import Status, Table
from bot.ui.ids import LONGEST_ID, Action, press_id
from bot.ui.names import Names
from bot.ui.screen import Accent, Block, Button, Image, Screen, dotted, lines, small
from bot.ui.screens import buttons
from bot.ui.screens.lessons.rules import rules_screen
from bot.ui.screens.playing import result, waiting
from bot.ui.screens.playing import table as public
from bot.ui.screens.playing.browsing import Browsing
from bot.ui.screens.playing.picker import next_steps, picker
from bot.ui.screens.sources import framing_of
from games.computer.advice import contrast
from games.core.game import Seat
from games.core.language import N_, _, ngettext
from games.core.playthrough import Playthrough
from games.core.scene import Choice, Scene, Tone, code_of, path_of
from games.core.words import listed

# In a hint's id, once its price has been accepted.
ACCEPTED = "yes"
MOST_RIVALS_NAMED = 2
# In characters.
NEWS_BESIDE_A_TIP = 130
PERILS = {
    Peril.NEXT_MISS: N_("Missing another turn can cost you your place, whatever your score."),
    Peril.OVER: N_(
        "You have missed over a third of your turns. If that still holds at the end, you forfeit."
    ),
    Peril.CERTAIN: N_("You have missed too many turns to keep your place, but you can still play on."),
}


class _Part(NamedTuple):
    """What differs between a hand on turn and one that waits."""

    heading: str
    advice: str
    question: str
    rows: list[list[Button]]
    controls: list[Button]
    explanation: tuple[str, ...] = ()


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
    if browsing.reading is not None:
        return _reading(table, seat, wall_time, browsing)
    notices = lines(f"❗ {browsing.notice}" if browsing.notice else "", small(trouble))
    player = table.players[seat]
    for names in (Names(table), Names(table, anonymous=True)):
        which = _which_table(table, seat, names) if plays_elsewhere else ""
        if table.status is Status.FINISHED:
            screen = _ended(table, seat, names, notices, full)
        elif player.left or player.away:
            screen = _gone(table, seat, lines(which or _heading(table), notices))
        else:
            screen = _in_play(table, seat, names, which, notices, wall_time, browsing, full)
        if screen.fits:
            break
    if not full:
        screen.in_words = partial(
            hand_screen, table, seat, wall_time, browsing, trouble, full=True, plays_elsewhere=plays_elsewhere
        )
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


def _in_play(
    table: Table,
    seat: Seat,
    names: Names,
    which: str,
    notices: str,
    wall_time: public.WallTime,
    browsing: Browsing,
    full: bool,
) -> Screen:
    """On turn or not, it has the same parts in the same places."""
    on_turn, scene = seat in table.awaited, table.play.scene(seat, browsing.picked)
    if browsing.picked and not (on_turn and next_steps(scene.choices, browsing.picked)):
        scene, browsing = table.play.scene(seat), replace(browsing, picked=())
    decision, wordy = table.decision(seat), full or browsing.details
    if on_turn:
        part = _turn(table, seat, scene, names, wall_time, browsing)
    else:
        part = _wait(table, seat, scene, names, browsing)
    advice = part.advice or small(_peril(table, seat))
    # Long news has the room on turn, and the tip was there to read while it gathered.
    has_room = not (on_turn and len("".join(scene.latest)) > NEWS_BESIDE_A_TIP) and not browsing.picked
    if not advice and scene.tip and (wordy or (table.players[seat].newcomer and has_room)):
        advice = small(f"🎓 {names.fill(scene.tip)}")
    heading = lines(which, "" if table.play.decision(seat) else framing_of(table).welcome, part.heading)
    asking = lines(notices, public.warning(scene, names), advice, part.question)
    controls = [*part.controls, *_controls(table, seat, decision, browsing, full)]
    told = None if on_turn or not table.players[seat].missed_in_a_row else seat
    if wordy:
        blocks: list[Block] = [
            lines(heading, small(dotted(table.box.name, public.table_number(table)))),
            # A phone shows the foot of a message, so the words that repeat the picture go above it.
            public.picture_in_words(table, scene, names),
            public.events(scene, names, told),
            Image.of(scene.details_picture or scene.picture_with_hand, scene.alt, names.pictured),
            lines(asking, small(map(names.fill, part.explanation))),
        ]
    else:
        picture = Image.of(scene.picture_with_hand, scene.alt, names.pictured)
        # A hint takes the room of the news, which was read before it was asked for.
        news = "" if on_turn and browsing.hint else public.news(scene, names, told)
        blocks = [lines(heading, news), picture, asking]
    return Screen(*blocks, *part.rows, controls, accent=Accent.GOLD if on_turn else Accent.QUIET)


def _turn(
    table: Table, seat: Seat, scene: Scene, names: Names, wall_time: public.WallTime, browsing: Browsing
) -> _Part:
    hinted = (
        next((each for each in scene.choices if code_of(each) == browsing.hint), ()) if browsing.hint else ()
    )
    choices = picker(
        table.id,
        table.decision(seat),
        scene.choices,
        browsing.picked,
        browsing.page,
        browsing.carried,
        path_of(hinted),
    )
    question, *explanation = names.fill(scene.prompt).splitlines()
    held_back = waiting.held_back(table, seat, scene)
    return _Part(
        dotted(
            f"👉 **{_('Your turn')}**", names.fill(scene.headline), public.deadline(table, seat, wall_time)
        ),
        _hint(table.play, seat, hinted, names) or (f"❗ {held_back}" if held_back else ""),
        question if "**" in question else f"**{question}**",
        choices.rows,
        choices.navigation,
        (*explanation, *choices.details),
    )


def _wait(table: Table, seat: Seat, scene: Scene, names: Names, browsing: Browsing) -> _Part:
    missed = table.players[seat].missed_in_a_row and not browsing.notice
    return _Part(
        waiting.heading(table, scene, names),
        lines(_("Your time ran out, so a stand-in played that turn."), _peril(table, seat)) if missed else "",
        waiting.prompt(table, seat, scene),
        waiting.buttons_ahead(table, seat, scene),
        [Button(_("Refresh"), press_id(Action.HAND, table.id))],
    )


def _reading(table: Table, seat: Seat, wall_time: public.WallTime, browsing: Browsing) -> Screen:
    """The rules stay in the hand's place until their reader leaves them."""
    way_back = [str(each) for each in browsing.arguments(table.decision(seat))] if table.live else []
    if len(press_id(Action.RULES_PAGE, table.id, table.box.id, 0, *way_back)) > LONGEST_ID:
        way_back = []
    screen = rules_screen(table.box, browsing.reading or 0, table.id, way_back, table.options)
    news = "" if table.live else f"🏁 **{_('The game is over.')}**"
    if seat in table.awaited:
        news = dotted(f"👉 **{_('Your turn')}**", public.deadline(table, seat, wall_time))
    if news:
        first_row = next(place for place, block in enumerate(screen.blocks) if isinstance(block, list))
        screen.blocks.insert(first_row, news)
        screen.accent = Accent.GOLD
    return screen


def _which_table(table: Table, seat: Seat, names: Names) -> str:
    rivals = [names.bare(other) for other in range(len(table.players)) if other != seat]
    if len(rivals) > MOST_RIVALS_NAMED:
        rivals[1:] = [ngettext("{n} other", "{n} others", len(rivals) - 1)]
    return small(dotted(f"{table.box.emoji} {table.box.name}", _("With {people}", people=listed(rivals))))


def _controls(table: Table, seat: Seat, decision: int, browsing: Browsing, full: bool) -> list[Button]:
    controls = []
    if not full:
        toggled = replace(browsing, details=not browsing.details)
        label = _("Less") if browsing.details else _("Details")
        controls.append(Button(label, press_id(Action.DETAILS, table.id, *toggled.arguments(decision))))
    if (table.solitary or table.friendly) and seat in table.awaited and not browsing.hint:
        controls.append(Button(_("Hint"), press_id(Action.HINT, table.id, decision, "", *browsing.carried)))
    return [*controls, _how_to_play(table, *browsing.arguments(decision))]


def _how_to_play(table: Table, *way_back: object) -> Button:
    """If the way back to the middle of a move is too long for an id, the reader comes back to its start."""
    page_id = partial(press_id, Action.RULES_PAGE, table.id, table.box.id, 0)
    return Button(
        _("How to play"), page_id(*way_back) if len(page_id(*way_back)) <= LONGEST_ID else page_id()
    )


def _gone(table: Table, seat: Seat, heading: str) -> Screen:
    if table.players[seat].left:
        return Screen(
            lines(heading, _("You left this table. A computer has your seat.")), accent=Accent.QUIET
        )
    away = _("Your time ran out twice, so a stand-in has your seat.")
    danger = _peril(table, seat) or _("Staying away can cost you your place.")
    return Screen(lines(heading, away, danger), [buttons.im_back(table)], accent=Accent.QUIET)


def _ended(table: Table, seat: Seat, names: Names, notices: str, full: bool) -> Screen:
    scene = table.play.scene(seat)
    story = public.last_moves(scene, names) if table.play.outcome else ""
    if full:
        story = lines(public.position(scene, names), public.events(scene, names))
    return Screen(
        lines(small(_heading(table)), notices, result.announcement(table, names)),
        Image.of(scene.picture, scene.alt, names.pictured),
        lines(story, result.ranking(table, names, only=seat, full=full), public.points_won(table, names)),
        [*public.next_level(table), *public.what_next(table)],
        [buttons.review(table.id), buttons.details(table)],
        accent=Accent.GOLD,
    )


def _peril(table: Table, seat: Seat) -> str:
    sentence = PERILS.get(peril(table, seat))
    return f"⚠️ {_(sentence)}" if sentence else ""


def _heading(table: Table) -> str:
    return dotted(f"{table.box.emoji} **{table.box.name}**", public.table_number(table))


def _hint(play: Playthrough, seat: Seat, choice: Choice, names: Names) -> str:
    if not choice:
        return ""
    if coach := play.box.coach:
        view, legal = play.fair_view(seat), play.legal(seat)
        move = coach.words(view, legal[code_of(choice)])
        if found := contrast(play.box, view, legal, code_of(choice)):
            advice = _("Try **{move}** rather than {other}.", move=move, other=coach.words(view, found[0]))
            return names.fill(f"💡 {advice} {found[1].sentence}")
        return "💡 " + _("Try **{move}**. I can point to no single reason.", move=move)
    presses = " → ".join(f"**{f'{step.emoji} {step.label}'.strip()}**" for step in choice)
    if not choice[-1].reason:
        return "💡 " + _("Try {presses}.", presses=presses)
    return "💡 " + _("Try {presses}: {reason}.", presses=presses, reason=names.fill(choice[-1].reason))
