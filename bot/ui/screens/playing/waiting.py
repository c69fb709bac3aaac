"""What a hand has in place of its heading, question and buttons while others play."""

from bot.table import Table
from bot.ui.ids import Action, press_id
from bot.ui.names import Names
from bot.ui.screen import Button, dotted, small
from bot.ui.screens.playing.picker import rows_of
from games.core.game import Seat
from games.core.language import _, ngettext
from games.core.scene import Scene, Step, Tone, code_of
from games.core.words import listed, signed

MOST_NAMED = 2


def heading(table: Table, scene: Scene, names: Names) -> str:
    movers, turns = table.to_move, scene.turns_to_wait
    if len(movers) > MOST_NAMED:
        playing = ngettext("{n} player has yet to choose", "{n} players have yet to choose", len(movers))
    else:
        players = listed(map(names, movers))
        playing = ngettext("{players} is playing", "{players} are choosing", len(movers), players=players)
    if turns > 1:
        return dotted(playing, ngettext("your turn in {n} move", "your turn in {n} moves", turns))
    return dotted(playing, _("you are next") if turns else names.fill(scene.headline))


def prompt(table: Table, seat: Seat, scene: Scene) -> str:
    player, costs = table.players[seat], table.costs_ahead(seat)
    if not costs:
        return small(_("Your next turn, or the result, will show here."))
    if player.lined_up not in costs:
        return _("Line up a card. It plays if it costs no more.")
    card = next(step.label for step in scene.ahead if step.key == player.lined_up)
    if player.lined_up_cost:
        terms = _(
            "{card} is lined up, and plays at {change} or better.",
            card=card,
            change=signed(-player.lined_up_cost),
        )
    else:
        terms = _("{card} is lined up, and plays if it costs nothing.", card=card)
    return f"✅ {terms}\n{small(_('Press it again to take it back.'))}"


def held_back(table: Table, seat: Seat, scene: Scene) -> str:
    """For a turn that has come, and has not been played by the move that was lined up for it."""
    player = table.players[seat]
    cost = table.costs_ahead(seat).get(player.lined_up) if player.lined_up else None
    if cost is None:
        return ""
    return _(
        "I held back {card}, because it went from {then} to {now}.",
        card=next(choice[-1].label for choice in scene.choices if code_of(choice) == player.lined_up),
        then=signed(-player.lined_up_cost),
        now=signed(-cost),
    )


def buttons_ahead(table: Table, seat: Seat, scene: Scene) -> list[list[Button]]:
    """They are grey, so that nobody takes them for a turn's."""
    costs, decision = table.costs_ahead(seat), table.decision(seat)

    def button(step: Step) -> Button:
        if step.key not in costs:
            return Button(
                step.label, press_id(Action.HAND, table.id, step.key), emoji=step.emoji, enabled=False
            )
        if step.key == table.players[seat].lined_up:
            return Button(step.label, press_id(Action.QUEUE, table.id, decision), Tone.MAIN, step.emoji)
        line_up = press_id(Action.QUEUE, table.id, decision, step.key, costs[step.key])
        return Button(step.label, line_up, emoji=step.emoji)

    return [list(map(button, row)) for row in rows_of(list(scene.ahead))]
