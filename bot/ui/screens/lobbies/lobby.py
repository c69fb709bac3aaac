from bot.sessions.lobbies.splitting import tables_needed
from bot.table import MOST_IN_A_LOBBY, Table, TurnClock
from bot.ui.ids import Action, press_id
from bot.ui.names import Names, computer_name, level_name, visible_name
from bot.ui.screen import MOST_MENU_ITEMS, Block, Button, Entry, Item, Menu, Screen, dotted, lines, small
from bot.ui.screens import buttons
from bot.ui.screens.lobbies.games import games_menu
from bot.ui.screens.lobbies.presets import preset_buttons
from games.computer.levels import TABLE_LEVELS, Level
from games.core.game import Seat
from games.core.language import N_, _, ngettext
from games.core.options import GameOptions, spelled
from games.core.scene import Tone
from games.core.words import listed

MOST_LINES_OF_SEATS = 7
NO_COMPUTER = "none"
# In the id of a Start that does not wait for those who were asked whether they are ready.
WITHOUT_ASKED = "without"
CLOCKS = {
    TurnClock.FAST: N_("30 seconds"),
    TurnClock.NORMAL: N_("2 minutes"),
    TurnClock.RELAXED: N_("24 hours"),
}
CLOCK_ITEMS = {
    TurnClock.FAST: N_("Fast: 30 seconds a turn"),
    TurnClock.NORMAL: N_("Normal: 2 minutes a turn"),
    TurnClock.RELAXED: N_("Relaxed: 24 hours a turn"),
}
CLOCK_HELP = N_("When time runs out, a stand-in plays that turn. Against computers alone there is no clock.")
LEVELS = {
    Level.EASY: N_("Makes a beginner's mistakes"),
    Level.NORMAL: N_("Plays sensibly"),
    Level.HARD: N_("Thinks ahead"),
}


def lobby_screen(table: Table, names: Names) -> Screen:
    box = table.box
    return Screen(
        lines(f"### {box.emoji} {box.name}", small(_("Rematch") if table.is_rematch else _(box.blurb))),
        lines(_seats(table, names), small(refusals(table, names))),
        lines(small(terms(table)), names.stake),
        games_menu(table, Action.GAME),
        preset_buttons(table),
        _computers_menu(table),
        lines(_several_tables(table), _next_step(table)),
        _main_buttons(table),
        [
            Button(_("Leave"), press_id(Action.LEAVE, table.id)),
            Button(_("Options"), press_id(Action.OPTIONS, table.id)),
            *buttons.learn(box),
            buttons.how_to_play(table),
        ],
        _for_latecomers(table),
    )


def opened_in_a_thread_screen(table: Table, host: str, thread_id: int) -> Screen:
    news = _(
        "**{host}** opened a table of **{game}** in {thread}.",
        host=visible_name(host),
        game=table.box.name,
        thread=f"<#{thread_id}>",
    )
    return Screen(f"{table.box.emoji} {news}")


def terms(table: Table) -> str:
    friendly = _("Friendly: unrated, with hints") if table.friendly else ""
    return dotted(friendly, option_terms(table.options_to_deal, table.clock))


def option_terms(options: GameOptions, clock: TurnClock) -> str:
    """The options that are not the usual ones, and the clock."""
    usual = type(options)()
    changed = (
        _("{option}: {value}", option=_(option.title), value=option.label(getattr(options, name)))
        for name, option in options.described().items()
        if getattr(options, name) != getattr(usual, name)
    )
    return dotted(*changed, _("Clock: {time} a turn", time=_(CLOCKS[clock])))


def refusals(table: Table, names: Names) -> str:
    if not table.declined:
        return ""
    people = listed(visible_name("" if names.anonymous else person.name) for person in table.declined)
    return ngettext(
        "{people} said no thanks.", "{people} said no thanks.", len(table.declined), people=people
    )


def ready_button(table: Table) -> Button:
    return Button(_("I'm ready"), press_id(Action.READY, table.id, table.fingerprint), Tone.GOOD)


def decline_button(table: Table) -> Button:
    return Button(_("No thanks"), press_id(Action.DECLINE, table.id))


def options_screen(table: Table, user_id: int, *, stakes: bool) -> Screen:
    """The host gets menus, and everyone else the explanations."""
    hosting = any(player.host and player.user_id == user_id for player in table.players)
    blocks: list[Block] = ["### " + _("Options for {game}", game=table.box.name)]
    for name, option in table.options.described().items():
        value = getattr(table.options_to_deal, name)
        items = [
            Item(_(offer.label), spelled(offer.value), _(offer.help), offer.value == value)
            for offer in option.offers
        ]
        menu = Menu(press_id(Action.OPTION, table.id, name), tuple(items), option.label(value))
        blocks += _setting(_(option.title), _(option.help), menu, hosting)
    clocks = tuple(Item(_(label), c, chosen=c is table.clock) for c, label in CLOCK_ITEMS.items())
    menu = Menu(press_id(Action.CLOCK, table.id), clocks, _(CLOCKS[table.clock]))
    blocks += _setting(_("Clock"), _(CLOCK_HELP), menu, hosting)
    blocks.append(_friendly_setting(table, hosting))
    if not hosting:
        return Screen(*blocks, small(_("Only the host can change these.")))
    names = Names(table)
    guests = tuple(
        Item(names.in_a_menu(seat), str(person.user_id))
        for seat, person in table.people.items()
        if not person.host
    )
    extras = []
    if stakes:
        extras.append(Button(_("Name a stake"), press_id(Action.ASK_STAKE, table.id), emoji="🎁"))
    if table.reserved:
        extras.append(Button(_("Let anyone join"), press_id(Action.OPEN_TO_ALL, table.id)))
    return Screen(
        *blocks,
        Menu(press_id(Action.REMOVE, table.id), guests, _("Remove someone from the lobby"))
        if guests
        else None,
        names.stake,
        extras,
    )


def _setting(title: str, help_text: str, menu: Menu, hosting: bool) -> list[Block]:
    if hosting:
        return [lines(f"**{title}**", small(help_text)), menu]
    return [lines(_("**{option}**: {value}", option=title, value=menu.placeholder), small(help_text))]


def _friendly_setting(table: Table, hosting: bool) -> Block:
    state = _("**Friendly game**: on") if table.friendly else _("**Friendly game**: off")
    words = lines(state, small(_("Unrated, with hints for everyone.")))
    if not hosting:
        return words
    label = _("Turn off") if table.friendly else _("Turn on")
    return Entry(words, Button(label, press_id(Action.FRIENDLY, table.id, int(not table.friendly))))


def _seats(table: Table, names: Names) -> str:
    """A crowd is told by kind, in a few lines, since a line each would not fit a phone."""
    if len(table.players) <= MOST_LINES_OF_SEATS:
        return lines(_seat(table, seat, names) for seat in range(len(table.players)))
    seats = {seat: player for seat, player in table.people.items() if not player.host}
    kinds = {
        N_("🙂 Here: {people}"): [
            seat for seat, player in seats.items() if not (player.asked or player.invited)
        ],
        N_("⏳ Not ready yet: {people}"): [seat for seat, player in seats.items() if player.asked],
        N_("✉️ Invited: {people}"): [seat for seat, player in seats.items() if player.invited],
    }
    own_line = [seat for seat in range(len(table.players)) if seat not in seats]
    return lines(
        (_seat(table, seat, names) for seat in own_line),
        (_(words, people=listed(map(names.in_a_crowd, found))) for words, found in kinds.items() if found),
    )


def _seat(table: Table, seat: Seat, names: Names) -> str:
    player, name = table.players[seat], names.distinct(seat)
    if player.level:
        return _("{computer}, {level}", computer=name, level=level_name(player.level))
    if player.invited:
        return "✉️ " + _("{player}, invited", player=name)
    if player.asked:
        return ("👑 " if player.host else "⏳ ") + _("{player}, not ready yet", player=name)
    return "👑 " + _("{player}, host", player=name) if player.host else f"🙂 {name}"


def _computer_seats(table: Table) -> list[Seat]:
    return [seat for seat, player in enumerate(table.players) if player.level]


def _computers_menu(table: Table) -> Menu | None:
    """One menu serves them all, for a menu each would not fit a phone."""
    seats = _computer_seats(table)
    if len(seats) == 1:
        return Menu(press_id(Action.LEVEL, table.id, seats[0]), _computer_items(table, seats[0]))
    offers = {seat: [item for item in _computer_items(table, seat) if not item.chosen] for seat in seats}
    if sum(map(len, offers.values())) > MOST_MENU_ITEMS:
        # Each keeps the next level round, and its removal.
        for seat, found in offers.items():
            del found[0 if table.players[seat].level is Level.NORMAL else 1]
    items = tuple(
        Item(item.label, f"{seat}:{item.value}", item.help) for seat in seats for item in offers[seat]
    )
    return Menu(press_id(Action.LEVEL, table.id), items, _("Change or remove a computer")) if items else None


def _computer_items(table: Table, seat: Seat) -> tuple[Item, ...]:
    chosen, name = table.players[seat].level, computer_name(table.persona(seat))
    levels = (
        Item(
            _("{computer}: {level}", computer=name, level=level_name(level)),
            level,
            _(LEVELS[level]),
            level is chosen,
        )
        for level in TABLE_LEVELS
    )
    return (*levels, Item(_("Remove {computer}", computer=name), NO_COMPUTER))


def _can_start(table: Table) -> bool:
    return len(table.players) - len(table.invited) - len(table.asked) >= table.box.players[0]


def _main_buttons(table: Table) -> list[Button]:
    if table.asked:
        answers, start = [ready_button(table)], press_id(Action.START, table.id, WITHOUT_ASKED)
    elif table.invited:
        answers, start = [buttons.join(table), decline_button(table)], press_id(Action.START, table.id)
    else:
        return [
            buttons.join(table, enabled=len(table.people) < MOST_IN_A_LOBBY),
            Button(_("Add computer"), press_id(Action.ADD_COMPUTER, table.id), enabled=table.free_seats > 0),
            Button(
                _("Start"), press_id(Action.START, table.id), Tone.GOOD if _can_start(table) else Tone.PLAIN
            ),
        ]
    if _can_start(table) and not table.host.asked:
        answers.append(Button(_("Start without them"), start))
    return answers


def _for_latecomers(table: Table) -> list[Button]:
    return [buttons.deal_me_in(table)] if table.reserved and table.takes_latecomers else []


def _several_tables(table: Table) -> str:
    if (tables := tables_needed(table)) == 1:
        return ""
    news = _("That is more than one table holds, so I will deal {tables} tables.", tables=tables)
    is_odd = table.box.players[-1] == 2 and len(table.present) % 2
    return lines(news, _("The odd one out plays a computer.") if is_odd else "")


def _next_step(table: Table) -> str:
    free = table.free_seats
    if table.asked:
        return _("It starts when everyone is ready.")
    if table.invited and table.reserved:
        return _("By invitation. It starts when all have joined.")
    if not _can_start(table):
        return _("Wait for a friend, or add a computer.") if not table.invited else _("Anyone may join.")
    if table.reserved or free < 0:
        return _("The host presses Start.")
    if not free:
        return _("The host presses Start. More can still join.")
    return ngettext(
        "Room for {n} more. The host presses Start.", "Room for {n} more. The host presses Start.", free
    )
