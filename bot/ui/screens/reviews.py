"""A review: the chart, and for each costly decision a second try and then the better move."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.art.chances import render_chances
from bot.sessions.reviews import PROGRESS_STEPS, Reviewed
from bot.table import Verdict
from bot.ui.ids import Action, press_id
from bot.ui.names import Names
from bot.ui.screen import Accent, Block, Button, Image, Screen, dotted, lines, small
from bot.ui.screens import buttons
from bot.ui.screens.playing.browsing import Browsing
from bot.ui.screens.playing.picker import Actions, next_steps, picker
from bot.ui.screens.playing.table import AGAIN, news, picture_in_words, table_number, warning
from games.computer.review import Mistake
from games.core.game import Seat
from games.core.language import _, in_this_language, ngettext
from games.core.picture import Picture
from games.core.playthrough import Playthrough
from games.core.scene import Scene, Tone, code_of
from games.core.words import percent

RETRYING = Actions(Action.RETRY, Action.RETRY_BACK, Action.RETRY_PAGE)


def progress_screen(steps_done: int) -> Screen:
    bar = "🟩" * steps_done + "⬜" * (PROGRESS_STEPS - steps_done)
    return Screen(lines("🔎 " + _("Going over your moves…"), bar), accent=Accent.QUIET)


def review_screen(reviewed: Reviewed, positions: Sequence[Playthrough] = (), *, full: bool = False) -> Screen:
    """`positions` are those before each of its mistakes."""
    table, _seat, review = reviewed
    line, steps = _line(reviewed), list(review.chances)
    falls = {steps.index(each.step): each.chances[each.better] for each in review.mistakes}
    in_words = _(
        "Your chance of winning was {first} after your first move, {highest} at best and {lowest} at worst.",
        first=percent(line[0]),
        highest=percent(max([*line, *falls.values()])),
        lowest=percent(min(line)),
    )
    chart = partial(render_chances, line, falls, _("Your chance of winning, move by move"))
    first_try = [_try_button(reviewed, 0, _("Try again"))] if review.mistakes else []
    return Screen(
        lines(
            "### 🔎 " + _("Your review"),
            small(dotted(f"{table.box.emoji} {table.box.name}", table_number(table))),
        ),
        Image(in_this_language(chart), in_words),
        in_words if full else "",
        lines(_verdict(reviewed), (_cost(reviewed, index, play) for index, play in enumerate(positions))),
        small(_("These are the computer's estimates, from what you could see."), _limits(reviewed)),
        [*first_try, buttons.replay(table.id)],
        in_words=None if full else partial(review_screen, reviewed, positions, full=True),
    )


def retry_screen(
    reviewed: Reviewed, index: int, play: Playthrough, browsing: Browsing, *, full: bool = False
) -> Screen:
    """`play` is the position before the mistake at `index`."""
    table, seat, _review = reviewed
    scene = play.scene(seat, browsing.picked)
    if browsing.picked and not next_steps(scene.choices, browsing.picked):
        scene, browsing = play.scene(seat), replace(browsing, picked=())
    wordy = full or browsing.details
    choices = picker(
        table.id, index, scene.choices, browsing.picked, browsing.page, browsing.carried, (), RETRYING
    )
    controls = [*choices.navigation, Button(_("Show me"), press_id(Action.BETTER_MOVE, table.id, index))]
    if not full:
        toggled = replace(browsing, details=not browsing.details).arguments(index)
        label = _("Less") if browsing.details else _("Details")
        controls.append(Button(label, press_id(Action.RETRY_BACK, table.id, *toggled)))
    for names in (Names(table.as_dealt), Names(table.as_dealt, anonymous=True)):
        question, *explanation = names.fill(scene.prompt).splitlines()
        title = _("Try again, {number} of {total}", number=index + 1, total=len(reviewed.review.mistakes))
        screen = Screen(
            *_as_it_was(title, scene, names, wordy),
            lines(
                warning(scene, names),
                question if "**" in question else f"**{question}**",
                small(explanation, map(names.fill, choices.details)) if wordy else "",
            ),
            *choices.rows,
            controls,
            in_words=None if full else partial(retry_screen, reviewed, index, play, browsing, full=True),
        )
        if screen.fits:
            break
    return screen


def answer_screen(
    reviewed: Reviewed, index: int, play: Playthrough, tried: str | None = None, *, full: bool = False
) -> Screen:
    """`tried` is the code of the move that was chosen this time, if any was."""
    table, seat, review = reviewed
    mistake, scene = review.mistakes[index], play.scene(seat)
    legal, coach = play.legal(seat), table.box.coach
    marked = (
        coach.picture(play.fair_view(seat), legal[mistake.better], legal[mistake.played]) if coach else ()
    )
    onward = [Button(_("Back to the chart"), press_id(Action.REVIEW, table.id, AGAIN))]
    if index + 1 < len(review.mistakes):
        onward.insert(0, _try_button(reviewed, index + 1, _("Next decision")))
    for names in (Names(table.as_dealt), Names(table.as_dealt, anonymous=True)):
        title = _("Decision {number} of {total}", number=index + 1, total=len(review.mistakes))
        screen = Screen(
            *_as_it_was(title, scene, names, full, marked),
            names.fill(
                lines(_second_try(mistake, play, seat, tried), _comparison(mistake, play, seat, bool(marked)))
            ),
            onward,
            in_words=None if full else partial(answer_screen, reviewed, index, play, tried, full=True),
        )
        if screen.fits:
            break
    return screen


def _line(reviewed: Reviewed) -> list[float]:
    """It ends with the result, if the game was played out."""
    table, seat, review = reviewed
    line = list(review.chances.values())
    if table.play.outcome:
        winners = [each for each, end in enumerate(table.results) if end.verdict is not Verdict.LOSS]
        line.append(1 / len(winners) if seat in winners else 0)
    return line


def _verdict(reviewed: Reviewed) -> str:
    table, seat, review = reviewed
    if review.mistakes:
        return ngettext(
            "**You could have done better here:**",
            "**You could have done better at these moves:**",
            len(review.mistakes),
        )
    end = table.results[seat]
    played_well = review.sound and table.play.outcome and not end.leaver and not _limits(reviewed)
    if played_well and end.verdict is not Verdict.LOSS:
        return _("**You played well.** No move clearly cost you.")
    if played_well and review.luck:
        return _("**You played well, and the cards were against you.** No move clearly cost you.")
    return _("**I found no move that clearly cost you.**")


def _cost(reviewed: Reviewed, index: int, play: Playthrough) -> str:
    """The better move is kept back for the second try."""
    seat, mistake = reviewed.seat, reviewed.review.mistakes[index]
    choice = _(
        "Your move {move} was {played}.",
        move=play.decision(seat) + 1,
        played=f"**{_in_words(play, seat, mistake.played)}**",
    )
    fall = _(
        "Your chance fell from {before} to {after}.",
        before=percent(mistake.chances[mistake.better]),
        after=percent(mistake.chances[mistake.played]),
    )
    return lines(dotted(f"**{index + 1}**", choice), small(fall))


def _limits(reviewed: Reviewed) -> str:
    table, seat, review = reviewed
    judged, made, notes = len(review.chances), table.play.decision(seat), []
    if judged < made:
        notes.append(_("I looked at {judged} of your {made} moves.", judged=judged, made=made))
    if table.had_stand_in(seat):
        notes.append(_("Moves that a stand-in may have made are not held against you."))
    return lines(notes)


def _try_button(reviewed: Reviewed, index: int, label: str) -> Button:
    return Button(label, press_id(Action.RETRY_BACK, reviewed.table.id, index, ""), Tone.MAIN)


def _as_it_was(title: str, scene: Scene, names: Names, wordy: bool, marked: Picture = ()) -> list[Block]:
    heading = lines(
        dotted(f"🔎 **{title}**", names.fill(scene.headline)), "" if marked else news(scene, names)
    )
    if not wordy:
        return [heading, Image.of(marked or scene.picture_with_hand, scene.alt, names.pictured)]
    return [
        heading,
        picture_in_words(names.table.as_dealt, scene, names),
        Image.of(marked or scene.details_picture or scene.picture_with_hand, scene.alt, names.pictured),
    ]


def _second_try(mistake: Mistake, play: Playthrough, seat: Seat, tried: str | None) -> str:
    if tried is None:
        return ""
    if tried == mistake.played:
        return _("You chose the same again.")
    if tried == mistake.better:
        return "✅ " + _("You found it.")
    if mistake.is_mended_by(tried):
        return "✅ " + _(
            "Your new choice, {move}, is about as good as the best.", move=_in_words(play, seat, tried)
        )
    return _(
        "Your new choice, {move}, wins the whole game {chance} of the time.",
        move=_in_words(play, seat, tried),
        chance=percent(mistake.chances[tried]),
    )


def _comparison(mistake: Mistake, play: Playthrough, seat: Seat, marked: bool) -> str:
    legal, coach = play.legal(seat), play.box.coach
    reason = coach.why(play.fair_view(seat), legal[mistake.better], legal[mistake.played]) if coach else None
    better, played = (_in_words(play, seat, code) for code in (mistake.better, mistake.played))
    chances = _(
        "Your chance of winning the whole game: {better}, not {played}.",
        better=percent(mistake.chances[mistake.better]),
        played=percent(mistake.chances[mistake.played]),
    )
    return lines(
        "💡 " + _("Try **{move}** rather than {other}.", move=better, other=played),
        reason.sentence
        if reason
        else _("It wins more often when I play both out, but I can point to no single reason."),
        small(
            chances, _("The gold ring is the better move, and the dashed one was yours.") if marked else ""
        ),
    )


def _in_words(play: Playthrough, seat: Seat, code: str) -> str:
    if coach := play.box.coach:
        return coach.words(play.fair_view(seat), play.legal(seat)[code])
    choice = next(choice for choice in play.scene(seat).choices if code_of(choice) == code)
    return ", ".join(f"{step.emoji} {step.label}".strip() for step in choice if not step.navigates)
