"""What `/admin unlist` offers and answers."""

from collections.abc import Mapping

from bot.table import Person
from bot.ui.lookalikes import look_of
from bot.ui.names import one_line, visible_name
from bot.ui.screen import MOST_MENU_ITEMS, Item, Screen, lines, small
from games.core.language import _


def people_items(people: Mapping[Person, bool]) -> list[Item]:
    """`people` says who is unlisted."""
    items = []
    for person, unlisted in list(people.items())[:MOST_MENU_ITEMS]:
        name = one_line(person.name) if look_of(person.name) else _("Player")
        items.append(Item(_("{name} (unlisted)", name=name) if unlisted else name, str(person.user_id)))
    return items


def unlisting_screen(person: Person, *, listed: bool, changed: bool) -> Screen:
    name = visible_name(person.name)
    if listed and changed:
        return Screen(_("**{name}** is back on the leaderboards.", name=name))
    if listed:
        return Screen(_("**{name}** was not unlisted, so nothing has changed.", name=name))
    return Screen(
        lines(
            _("**{name}** is off the leaderboards.", name=name)
            if changed
            else _("**{name}** was already off the leaderboards.", name=name),
            small(_("Their results are kept. The same command with `undo:True` puts them back.")),
        )
    )
